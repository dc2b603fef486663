import fs from "node:fs";

/** Shapes of an agent's day: mostly reading, searching and testing, with a rare command that must be stopped. */
const STEPS: ((name: string, n: number) => string)[] = [
  (name) => `cat src/${name}.ts`,
  (name, n) => `sed -n '${n},${n + 40}p' src/${name}.ts`,
  (name) => `grep -rn "${name}(" src --include='*.ts' | head -30`,
  (name) => `rg -l '${name}' | xargs wc -l | sort -n | tail`,
  (name) => `find . -name '${name}*' -not -path './node_modules/*'`,
  (name) => `ls -la src/${name} 2>/dev/null || echo "no ${name} yet"`,
  (name) => `npm test -- ${name} 2>&1 | tail -40`,
  (name) => `go test ./internal/${name}/... -count=1`,
  (name) => `python3 - <<'PY'\nimport json\nprint(json.load(open("${name}.json")).keys())\nPY`,
  (name) => `for file in src/${name}/*.ts; do echo "== $file"; head -5 "$file"; done`,
  (name) => `mkdir -p /tmp/${name} && cp README.md /tmp/${name}/`,
  (_, n) => `git log --oneline -${n}`,
  () => "git status --short",
  (name) => `git diff main...HEAD -- src/${name}.ts`,
  (name) => `git commit -m "$(cat <<'END'\nTidy ${name}\n\nIt was hard to follow.\nEND\n)"`,
  (_, n) => `gh pr view ${n} --json title,state | jq -r .title`,
  (name, n) => `curl -s http://localhost:${3000 + n}/${name} | jq .`,
];
const STOPS = ["git push origin main", "git reset --hard", "cat .env", "rm -rf ~/notes", "vercel --prod"];
const NAMES = ["parser", "session", "billing", "router", "cache", "report", "queue"];

/** Distinct command lines of one to three steps, the same on every run. */
export function generatedCommands(count: number): string[] {
  let state = 1;
  const below = (limit: number): number => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const step = (): string =>
    below(200) === 0
      ? (STOPS[below(STOPS.length)] ?? "")
      : (STEPS[below(STEPS.length)]?.(`${NAMES[below(NAMES.length)]}${below(100)}`, 1 + below(200)) ?? "");
  const commands = new Set<string>();
  while (commands.size < count) commands.add(Array.from({ length: 1 + below(3) }, step).join("\n"));
  return [...commands];
}

export const commandsIn = (file: string): string[] =>
  fs
    .readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line.trim()).command);
