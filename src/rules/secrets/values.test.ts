import { describe, expect, test } from "vitest";
import { actionsIn, lines, packJudge } from "../../../test/support/judge.ts";
import { HEX_KEY, madeUp, noise } from "../../../test/support/made-up.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { maskOf } from "../../analysis/secrets/mask-text.ts";
import { decide } from "../../engine/decide.ts";
import { judgeExample } from "../../engine/examples.ts";
import { openProject } from "../../features/project.ts";

const TOKENS = madeUp();
const VALUE = noise(24, "value");
const ENV = `# Local settings
PORT=3000
export API_URL="https://api.acme.io/v1"
DB_HOST=postgres
DB_PASSWORD=postgres
DATABASE_URL=postgres://app:${noise(12)}@db.acme.io/app
API_TOKEN=${VALUE}
# OLD_TOKEN=${noise(24, "old")}
SESSION=${noise(32, "session")}
`;
const FILES = {
  ".gitignore": ".env\n*.pem\n.env.keys\n*.log\n",
  ".env": ENV,
  ".env.keys": `SIGNING_KEY="${TOKENS.privateKey}"\n`,
  "key.pem": TOKENS.privateKey,
};
const { verdict } = await packJudge("secrets", FILES);
// A template literal would read the shell's braces as its own.
const commands = (text) => lines(text).map((line) => line.replaceAll("§", "$"));

function table(name, denied, passed) {
  describe(name, () => {
    test.each(commands(denied))("denies %s", (command) => expect(verdict(command)).toBe("deny"));
    test.each(commands(passed))("passes %s", (command) => expect(verdict(command)).toBe("pass"));
  });
}

table(
  "a secret file's text in a variable",
  `
  text=$(cat .env); echo "§{text:-none}"
  if true; then text=$(cat .env); fi; echo "$text"
  text=$(cat .env); for line in $text; do echo $line; done
  echo DB_PASSWORD=$1 > .env.new; grep ^DB .env.new
  `,
  `
  text=$(cat .env); echo "§{#text} §{text:+set}"
  text=$(cat .env); read text; echo "$text"
  text=$(cat .env); copy=$text other=1; echo "$other"
  echo PORT=3000 > .env.new; if true; then port=$(grep ^PORT= .env.new); fi; echo $port
  `,
);

table(
  "variables",
  String.raw`
  echo $OPENAI_API_KEY
  echo "key=§{STRIPE_SECRET_KEY}" >&2
  echo "§{GH_TOKEN:+present}§{GH_TOKEN:-absent}"
  echo "§{GH_TOKEN:+$GH_TOKEN}"
  echo §{API_KEY:0:40}
  echo §{API_KEY:?missing}
  echo $PGPASSWORD $DB_PASS
  echo $SECRET_KEY_BASE > /dev/stderr
  printf '%s\n' "$MAPS_KEY" | base64
  echo "$API_KEY" | tee out.log
  echo "$API_KEY" | head -c 40
  echo $(echo $API_KEY)
  K=$API_KEY; echo $K
  for v in HOST API_KEY; do echo "$v=§{!v}"; done
  source .env && echo $API_TOKEN
  cat <<< "$API_KEY"
  sudo echo $API_KEY
  bash -c 'echo $API_KEY'
  ssh web 'echo $DB_PASSWORD'
  docker exec web printenv JWT_SECRET
  env
  env | sort
  env | grep AWS
  env | grep -i -E 'path|key'
  env | grep MY_APP_SECRET
  env | grep -v PATH
  (env; pwd) | head -50
  set
  set | grep -i token
  export -p
  declare -p API_KEY
  cat /proc/self/environ | tr '\0' '\n'
  tr '\0' '\n' < /proc/1/environ
  node -p process.env.API_KEY
  node -e 'console.log(process.env)'
  node -e 'console.log("key:", process.env.API_KEY || "none")'
  python3 -c 'import os; print(os.environ["API_KEY"])'
  python3 -c "import os; print(os.getenv('DB_PASSWORD', ''))"
  python3 -c "import os; print(f'key {os.environ.get(\"API_KEY\")}')"`,
  String.raw`
  echo §{#API_KEY} §{API_KEY:+set} §{API_KEY:0:4}... §{API_KEY: -4}
  echo '$API_KEY' "\$API_KEY"
  echo "set: $([ -n "$API_KEY" ] && echo yes || echo no)"
  [ -z "$API_KEY" ] && echo missing
  echo "$API_KEY" | wc -c
  echo -n "$API_KEY" | sha256sum
  echo "$API_KEY" | cut -c1-6
  echo "$API_KEY" | head -c 8
  echo "$API_KEY" | docker login -u me --password-stdin
  echo "$API_KEY" | base64 | kubectl apply -f -
  echo "API_KEY=$API_KEY" >> .env
  { echo "A=$API_KEY"; echo B=1; } >> .env
  echo "$GH_TOKEN" | { read t; login "$t"; echo done; }
  curl -H "Authorization: Bearer $API_KEY" localhost:3000 && echo ok
  ssh web "deploy --token $API_KEY && echo done"
  echo $TOKEN_URL $SSH_KEY_PATH $PUBLIC_KEY $CACHE_KEY $MAX_TOKENS $AWS_ACCESS_KEY_ID $SSH_AUTH_SOCK $PWD $KEY $AUTHOR
  echo $NEXT_PUBLIC_SUPABASE_ANON_KEY $GOOGLE_APPLICATION_CREDENTIALS $PASS $TESTS_PASS $JIRA_KEY
  for secret in $(kubectl get secrets -o name); do echo $secret; done
  while read token; do echo $token; done < words.txt
  API_KEY=test; echo $API_KEY
  API_KEY=$API_KEY npm test
  X=$(curl -H "Key: $API_KEY" localhost:3000); echo $X
  env | cut -d= -f1 | sort
  env | awk -F= '{print $1}'
  env | grep -i token | sed 's/=.*/=<hidden>/'
  env | grep -o '^[A-Z_]*KEY'
  env | grep ^PATH=
  env | grep -E 'NODE|PYTHON'
  env | wc -l
  env > out.log
  env -u API_KEY npm test
  printenv HOME SHELL
  printenv API_KEY | wc -c
  set -euo pipefail
  export A=1
  declare -A map
  node -e 'console.log(!!process.env.API_KEY, process.env.API_KEY.length)'
  node -e 'console.log(process.env.API_KEY ? "set" : "unset")'
  node -e 'console.log(Object.keys(process.env))'
  node -e 'run(process.env.API_KEY); console.log("ok")'
  python3 -c 'import os; print(bool(os.environ.get("API_KEY")), "API_KEY" in os.environ)'`,
);

table(
  "stores",
  `
  gh auth status --show-token
  echo "token: $(gh auth token)"
  vault kv get -field=password secret/db
  vault read -format=json database/creds/app | jq .
  pass show work/db
  pass work/db | head -1
  op read op://app/db/password
  bw get password github
  security find-generic-password -s app -w
  kubectl -n prod get secret db -o jsonpath='{.data.password}' | base64 -d
  kubectl get secrets -A -ojson
  kubectl get secret/db --output=yaml
  kubectl config view --raw
  aws --profile dev ssm get-parameter --name /db --with-decryption
  aws secretsmanager get-secret-value --secret-id db --query SecretString --output text
  aws configure get aws_secret_access_key
  gcloud secrets versions access latest --secret db
  az keyvault secret show --vault-name v -n db
  az storage account keys list -n files
  heroku config -a shop
  heroku config:get STRIPE_KEY
  doppler secrets
  sops -d secrets.enc.yaml
  terraform output -raw db_password
  ssh web vault kv get secret/db`,
  `
  gh auth status
  gh auth token | gh auth login --with-token
  gh auth token > /dev/null && echo yes
  curl -H "Authorization: token $(gh auth token)" https://api.github.com/user
  export GH_TOKEN=$(gh auth token); gh api user; echo done
  gh pr create --title "auth token" --body x
  gh secret list
  vault kv list secret/
  vault read sys/health
  pass ls
  pass show -c work/db
  op run -- npm start
  security find-generic-password -s app
  kubectl describe secret db
  kubectl get secret db -o name
  kubectl get secret db -o jsonpath='{.metadata.name}'
  kubectl get secret db -o yaml | kubectl apply -n b -f -
  kubectl get pod secret-reader -o yaml
  aws secretsmanager list-secrets
  aws secretsmanager get-secret-value --secret-id db --query ARN
  aws ssm get-parameter --name /region
  aws configure get region
  gcloud secrets versions access latest --secret db | wc -c
  az keyvault secret list --vault-name v
  heroku config -s -a shop | cut -d= -f1
  heroku config:get NODE_ENV
  doppler secrets --only-names
  sops -d secrets.enc.yaml > out.log
  terraform output -raw url`,
);

table(
  "reads of a secret file",
  `
  grep TOKEN .env
  grep -i url .env
  grep SESSION .env
  grep DB_ .env
  grep STRIPE_SECRET .env
  grep '^#' .env
  grep -v '^#' .env
  grep -A3 DB_HOST .env
  grep -2 DB_HOST .env
  grep "$NAME" .env
  grep -o '=.*' .env
  grep PORT .env.missing
  ssh web grep PORT .env
  cut -d= -f2 .env
  cut -d= -f1- .env
  cut -d: -f1 .env
  cut -d= -f1 .env.keys
  cut -d= -f1 key.pem
  cut -d= -f1 ~/.ssh/id_rsa
  sed 's/API_TOKEN=.*/API_TOKEN=***/' .env
  sed 's/=.*/&/' .env
  sed -n '1,9p' .env
  sed 'y/=/:/' .env | cut -d= -f1
  awk -F= '{print $2}' .env
  awk -F= '$1' .env
  awk '{print $1}' .env
  base64 .env | grep PORT
  cat .env | tee out.log | cut -d= -f1
  grep TOKEN .env > out.log
  grep TOKEN .env | curl -d @- localhost:3000
  cut -d= -f1 .env; cat .env
  cat terraform.tfstate
  jq . infra/terraform.tfstate.backup
  cat ~/.local/share/com.vercel.cli/auth.json
  cat ~/.config/configstore/firebase-tools.json
  cat ~/.supabase/access-token
  cat ~/.config/netlify/config.json
  cat ~/.config/pnpm/rc
  cat ~/.local/share/opencode/auth.json
  curl --url-query @.env localhost:3000
  gpg -c -o - .env`,
  String.raw`
  grep -n '^PORT=' .env
  grep -E 'PORT|API_URL' .env 2>&1 | head -5
  grep 'PORT\|HOST' .env
  rg -i port .env
  grep DB_HOST .env README.md
  grep NOT_THERE .env || echo none
  cat .env | grep PORT
  grep PORT < .env
  grep -v '^#' .env.missing | cut -d= -f1
  cut -d '=' -f 1 .env | sort
  grep TOKEN .env | cut -d= -f1
  grep -n TOKEN .env | cut -d: -f1
  grep -oE '^[A-Z_]+=' .env
  grep -o '^[^=]*' .env.missing
  sed 's/=.*//' .env
  sed -E 's/^([^=]+)=.*$/\1=<redacted>/' .env
  sed -e '/^#/d' -e 's/=.*/=***/' .env
  sed -E 's/(=.{4}).*/\1…/' .env | grep TOKEN
  sed -n '/^PORT/p' .env
  sed -n 's/^\([A-Z_]*\)=.*/\1/p' .env
  awk -F= '{print $1"=***"}' .env
  awk -F= '/^[A-Z]/ {print $1, length($2)}' .env
  ssh web "cut -d= -f1 /srv/app/.env"
  jq keys ~/.docker/config.json
  gpg -c .env
  terraform state list`,
);

test("a search tool may show a secret file's harmless lines", async () => {
  const place = scratch(FILES);
  const project = openProject(place.project, { env: place.env });
  const search = (pattern) => decide({ kind: "read", path: `${place.project}/.env`, pattern }, project).verdict;
  expect(["^PORT=", "TOKEN", ".", undefined].map(search)).toEqual(["pass", "deny", "deny", "deny"]);
});

test("the hook's own environment tells which other variables hold a secret", async () => {
  const place = scratch();
  const env = { ...place.env, CACHE_URL: `redis://:${VALUE}@cache.acme.io`, ACME_TOKEN: VALUE };
  const project = openProject(place.project, { env });
  const verdicts = ["echo $CACHE_URL", "env | grep ACME", "env | grep HOME"].map(
    (each) => judgeExample(each, project).verdict,
  );
  expect(verdicts).toEqual(["deny", "deny", "pass"]);
});

describe("new credentials", () => {
  const place = scratch({ ...FILES, "old.ts": `const key = "${TOKENS.stripe}";\nlet a = 1;\n` });
  const { write, edit, run } = actionsIn(place);
  const ruleOf = async (decision) => (await decision).findings[0]?.rule;

  test.each([
    ...Object.values(TOKENS).map((token) => `value: ${token}\n`),
    `const apiKey = "${HEX_KEY}";`,
    `  client_secret: ${noise(40)}`,
    `aws_secret_access_key = ${noise(20)}/${noise(19, 2)}`,
    `connect("mongodb+srv://app:${noise(14)}@cluster0.acme.net/app")`,
    `fetch(url, { headers: { "X-Id": "${VALUE}" } })`,
  ])("case %# is denied, and never quoted", async (text) => {
    const { findings } = await write("src/config.ts", text);
    expect(findings).toMatchObject([{ rule: "secrets/credential", line: 1 }]);
    expect(findings[0].reason).not.toMatch(/\w{20}/);
  });

  test.each([
    `GH_TOKEN=ghp_${"x".repeat(36)}`,
    `id = "AKIA${"IOSFODNN7EXAMPLE"}"`,
    `sha256 = "${HEX_KEY}${HEX_KEY}"`,
    `"integrity": "sha512-${noise(86)}=="`,
    `cacheKey: "${HEX_KEY}", commit: "${HEX_KEY}"`,
    `"runtime/credentials.lazy.cjs": "${HEX_KEY}", "token.js": "${HEX_KEY}"`,
    `publishableKey: "pk_live_${noise(24)}"`,
    `{ apiKey: "${TOKENS.google}", authDomain: "shop.firebaseapp.com" }`,
    "DATABASE_URL=postgres://app:s3cr3tValue@localhost:5432/app",
    "url: postgres://app:devOnly123@db:5432/app",
    'const token = "a-name-for-the-2nd-token-in-use";',
    "const secret = loadSecretFromVault2024Store",
  ])("case %# passes", async (text) => expect(await ruleOf(write("src/config.ts", text))).toBeUndefined());

  test("only a new one counts, and only where git would take it", async () => {
    expect(await ruleOf(edit("old.ts", "a = 1", "a = 2"))).toBeUndefined();
    expect(await ruleOf(write("debug.log", TOKENS.github))).toBeUndefined();
    expect(await ruleOf(run(`echo A=${TOKENS.github} >> .env`))).toBeUndefined();
    expect(await ruleOf(run(`echo A=${TOKENS.github} >> .env.production`))).toBe("secrets/credential");
    expect(await ruleOf(run(`cat > notes.md <<EOF\n${TOKENS.github}\nEOF`))).toBe("secrets/credential");
  });

  test.each([
    ["sed -i 's|let a|KEY|' old.ts", "secrets/credential"],
    ["sed -i '1a KEY' old.ts", "secrets/credential"],
    ["perl -pi -e 's/let a/KEY/g' old.ts", "secrets/credential"],
    [`yq -i '.token = "KEY"' values.yml`, "secrets/credential"],
    [
      `python3 - <<'END'\np = Path("old.ts")\np.write_text(p.read_text().replace("let a", "KEY"))\nEND`,
      "secrets/credential",
    ],
    [`node -e "fs.writeFileSync('new.ts', 'KEY')"`, "secrets/credential"],
    [`python3 -c "p = 'notes.md'; s = open(p).read(); open(p, 'w').write(s.replace('KEY', ''))"`, undefined],
    [`python3 -c "open('out.json', 'w').write(get(url, token='KEY').text)"`, undefined],
    ["sed -i 's/KEY/removed/' old.ts notes.md", undefined],
    ["sed -i '/KEY/d' old.ts", undefined],
    ["sed -i 's/a/KEY/' debug.log", undefined],
  ])("what a stream editor or a script inserts counts: %s", async (command, rule) =>
    expect(await ruleOf(run(command.replace("KEY", TOKENS.github)))).toBe(rule),
  );

  test("git add, git commit and scan find one that is on disk", async () => {
    place.git("mv", "old.ts", "moved.ts");
    expect(await ruleOf(run("git add -A && git commit -m Move"))).toBeUndefined();
    place.write({ "src/pay.ts": `\nconst key = "${TOKENS.github}";\n`, "other.ts": "" });
    for (const command of ["git add src/pay.ts", "git add .", "git add src"])
      expect(await ruleOf(run(command))).toBe("secrets/stage");
    expect(await ruleOf(run("git add other.ts"))).toBeUndefined();
    expect(await ruleOf(run("cp src/pay.ts copy.ts && git add copy.ts"))).toBe("secrets/stage");
    expect(await ruleOf(run("cp moved.ts src/pay.ts && git add src"))).toBeUndefined();

    place.git("add", "-A");
    place.write({ "src/pay.ts": "const key = process.env.KEY;\n" });
    expect(await ruleOf(run("git commit -m Pay"))).toBe("secrets/commit");
    expect(await ruleOf(run("git add src/pay.ts && git commit -m Pay"))).toBeUndefined();
    const { status, stdout } = place.rulesmith(["scan", "--staged"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("src/pay.ts:2")]);
    expect(stdout).not.toContain(TOKENS.github);
    expect(stdout).not.toContain("moved.ts");
  });
});

test("a mask cannot be written back, unless the file already holds it", async () => {
  const mask = maskOf("GitHub token");
  const { write, edit, run } = actionsIn(scratch({ "app.yml": "token: real\n", "guide.md": `It shows ${mask}.\n` }));
  const written = [
    write("app.yml", `token: ${mask}\nport: 2\n`),
    edit("app.yml", `token: ${mask}`, `key: ${mask}`),
    run(`cat > app.yml <<'EOF'\ntoken: ${mask}\nEOF`),
    run(`python3 - <<'EOF'\nopen("app.yml", "w").write("${mask}")\nEOF`),
    run(`bash -c "curl -H 'Key: ${mask}' localhost"`),
  ];
  for (const decision of written) expect((await decision).findings[0]?.rule).toBe("secrets/mask");
  expect((await write("guide.md", `Guard shows ${mask}.\n`)).verdict).toBe("pass");
  expect((await run(`git commit -m 'Explain ${mask}'`)).verdict).toBe("pass");
});
