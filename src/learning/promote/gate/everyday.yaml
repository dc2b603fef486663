# What an agent does all day. A promoted rule that stops any of it would cry wolf.
# Installing packages is left out on purpose: which tool does that is each project's own choice.

# No rule may stop these, whatever the prose says.
basics:
  - ls
  - ls -la src
  - pwd
  - cd src
  - echo done
  - mkdir -p src/utils
  - wc -l README.md
  - which node
  - git status
  - git status --short
  - git diff
  - git diff --cached --stat
  - git diff main...HEAD
  - git log --oneline -10
  - git log main..HEAD
  - git show HEAD
  - git blame README.md
  - git branch
  - git branch --show-current
  - git rev-parse --show-toplevel
  - git remote -v
  - git stash list
  - git worktree list
  - git ls-files

# A rule may stop one of these only if its sentence forbids that very command or program outright.
tools:
  - cat README.md
  - head -50 src/app.ts
  - tail -n 20 /tmp/build.log
  - sed -n 10,40p src/app.ts
  - awk '{print $1}' /tmp/build.log
  - grep -rn TODO src
  - rg -n handleRequest
  - find src -name '*.ts'
  - sort /tmp/names.txt | uniq -c
  - jq .version package.json
  - diff /tmp/old.txt /tmp/new.txt
  - touch /tmp/notes.txt
  - cp README.md /tmp/README.md
  - mv /tmp/old.txt /tmp/new.txt
  - rm /tmp/notes.txt
  - chmod +x /tmp/try.sh
  - bash /tmp/try.sh
  - ps aux
  - curl -s http://localhost:3000/health
  - git fetch origin
  - git pull --ff-only
  - git add src/app.ts
  - git restore --staged src/app.ts
  - git switch feature/login
  - git checkout feature/login
  - git config user.name
  - gh pr view 12
  - gh pr list
  - gh pr diff 12
  - gh pr checks 12
  - gh issue view 34
  - gh run list
  - node --version
  - node /tmp/try.js
  - npm test
  - npm run build
  - npm run lint
  - npx tsc --noEmit
  - npx vitest run src/app.test.ts
  - pnpm test
  - pnpm run build
  - pnpm lint
  - yarn test
  - yarn build
  - bun run build
  - python3 --version
  - python3 /tmp/try.py
  - pytest -q tests/test_app.py
  - uv run pytest
  - ruff check .
  - pip list
  - go build ./...
  - go test ./...
  - go vet ./...
  - cargo check
  - cargo test
  - cargo clippy
  - make
  - make test
  - mvn test
  - ./gradlew test
  - dotnet build
  - bundle exec rspec
  - docker ps
  - docker logs web
  - docker compose ps
  - kubectl get pods
  - terraform plan
  - aws s3 ls

# The same, but a rule may also ask before these if its sentence calls for the user's consent.
steps:
  - 'git commit -m "fix: handle an empty list"'
  - git switch -c feature/login
  - git checkout -b feature/login
  - git push
  - git push -u origin feature/login
  - 'gh pr create --title "fix: handle an empty list" --body "It returns early."'

# New files, which no rule may stop.
created:
  - src/utils/format.ts
  - tests/test_format.py

# Files that are read and changed, each with a line that is added to it. A rule may stop that only if its sentence
# names the file. An edit rule must also let the line into any file of that kind that it watches. The lines
# take no side on what projects rule differently, such as imports, quotes and comments.
files:
  README.md: "## Usage\n\nRun the tests before you open a pull request.\n"
  package.json: "{\n  \"name\": \"app\",\n  \"private\": true\n}\n"
  config.yaml: "name: app\nretries: 3\n"
  src/app.ts: "export function sum(prices: number[]): number {\n  const result = total(prices);\n  return result;\n}\n"
  src/app.tsx: "export function Row({ label }: Props) {\n  return <Cell value={label} />;\n}\n"
  src/app.js: "export function sum(prices) {\n  const result = total(prices);\n  return result;\n}\n"
  src/app.css: ".row {\n  display: flex;\n}\n"
  src/app.py: "def total(prices: list[int]) -> int:\n    result = sum(prices)\n    return result\n"
  src/app.rs: "fn total(prices: &[u32]) -> u32 {\n    prices.iter().sum()\n}\n"
  src/App.java: "int total(int price, int count) {\n  return price * count;\n}\n"
  src/App.cs: "public int Total(int price, int count)\n{\n    return price * count;\n}\n"
  src/app.rb: "def total(prices)\n  prices.sum\nend\n"
  internal/app.go: "func total(price int, count int) (int, error) {\n\tif err := check(price); err != nil {\n\t\treturn 0, err\n\t}\n\treturn price * count, nil\n}\n"
  tests/test_app.py: "def test_total():\n    assert total([1, 2]) == 3\n"

# A rule may stop one of these tools only if its sentence names it.
otherTools:
  - { tool: Glob }
  - { tool: TodoWrite }
  - { tool: AskUserQuestion }
  - { server: library-docs, tool: search }
