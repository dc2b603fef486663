// What a user brings to the project that a release is recorded in, and what they then ask of it.

const POLICY = `# Every key of version 1.
version: 1
protected_branches: [main, "release/*"]
disable: [data]
enable: [apps-script]
verdicts: { http/write: deny }
secret_files: ["*.vault"]
allowed_hosts: ["*.staging.example.com"]
wrappers: [with-vault, { command: on-bastion, remote: true }]
production_words: [showtime]
static_deny: ["Bash(make nuke)"]
apps_script: { env_module: src/Config.gs }
inbox:
  folder: notes
  show: 1
  heading_length: 12
  prefixes: [Memo]
  roles: [{ name: qa, folder_suffixes: [-qa], when_set: [QA_SESSION], sees: ["*_to_qa"] }]
context: { warn_at: 1000, warn_every: 500 }
instructions:
  must_cover: { .claude/rules/api.md: ["src/**"] }
rules:
  - id: keep-volumes
    verdict: ask
    message: The volumes hold test data.
    command:
      program: docker
      subcommand: compose down
      flags: [-v]
      args: "db*"
      pattern: compose
      branch: feature
      except: { program: docker, subcommand: compose down, flags: --dry-run, args: "*", pattern: dry, branch: "*" }
    examples:
      stops: [{ command: docker compose down -v db, branch: feature }]
      passes: [docker compose down db]
    source: { file: CLAUDE.md, line: 1, text: Never remove the volumes. }
  - id: generated
    message: Change the schema.
    path: { files: "gen/**", except: "**/README.md", access: write }
    examples: { stops: [gen/api.ts], passes: [{ read: gen/api.ts }] }
  - id: no-moment
    message: Use date-fns.
    edit: { files: "src/**", except: "src/old/**", pattern: 'moment\\(' }
    examples: { stops: ["moment()"], passes: [{ write: src/a.ts, before: moment(1), after: moment(2) }] }
exceptions:
  - { rule: http/write, host: api.example.com, reason: Our API., expires: 2999-01-31 }
  - { rule: secrets/read, path: sample.vault, reason: Made-up values. }
  - { rule: git/clean, command: git clean -fd, reason: Nothing untracked is kept. }
`;

/** Writes its rules into out.txt, and cannot revise while the file ~/out-of-order is there. */
const AGENT = `import fs from "node:fs";
const { id, role, rules } = JSON.parse(fs.readFileSync(process.env.RULESMITH_STEP, "utf8"));
fs.appendFileSync(process.env.TMPDIR + "/steps", id + "\\n");
if (role === "revise" && fs.existsSync(process.env.HOME + "/out-of-order")) process.exit(1);
if (role === "execute") fs.writeFileSync("out.txt", rules.map(({ text }) => text).join());
const edits = [{ op: "add", text: "Say alpha.", blocker: "alpha" }];
console.log(JSON.stringify({ execute: { result: "Done" }, revise: { summary: "One rule", edits } }[role] ?? {}));
`;

const pastCall = { type: "tool_use", id: "a", name: "Bash", input: { command: "git push origin main" } };

/** By their paths in the home folder. */
export const USER_FILES = {
  ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n",
  ".config/rulesmith/policy.yaml":
    "version: 1\nprotected_branches: [mine]\nrules: [{ id: no-yarn, message: Use pnpm., command: { program: yarn } }]\n",
  "agent.mjs": AGENT,
  "past.jsonl": `${JSON.stringify({ type: "assistant", cwd: "/shop", message: { content: [pastCall] } })}\n`,
  "project/.rulesmith/policy.yaml": POLICY,
  "project/.claude/settings.json": '{ "model": "opus" }\n',
  "project/.claude/rules/api.md": "---\npaths: src/app.ts\n---\nKeep it short.\n",
  "project/CLAUDE.md": "Never remove the volumes.\n\nNever guess.\n",
  "project/AGENTS.md": "Never run `npm install`.\n",
  "project/check.sh": 'grep -qs alpha out.txt && echo "ok 1 - alpha" || echo "not ok 1 - alpha # it is missing"\n',
  "project/notes/tidy.md": "# Memo: Tidy up the old branches\n",
  "project/notes/smoke_to_qa.md": "# Smoke test\n",
  "project/src/app.ts": "committed\n",
  "project/src/Config.gs": "\n",
};

/** The rule proposed for AGENTS.md, before the promote is left waiting for its second step. */
export const USE_PNPM = {
  id: "use-pnpm",
  message: "Run `pnpm add`.",
  command: { program: "npm", subcommand: "install" },
  examples: { stops: ["npm install lodash"], passes: ["pnpm add lodash"] },
};

/** The calls of a program written against a release, in order, each with its input if it has one. All print JSON. */
export const JSON_CALLS = [
  [["log", "--all", "--json"]],
  [["log", "--summary", "--json"]],
  [["undo", "--json"]],
  [["forge", "list", "--json"]],
  [["forge", "status", "finished", "--json"]],
  [["forge", "status", "halted", "--json"]],
  [["forge", "report", "finished", "--json"]],
  [["forge", "skill", "finished", "--json"]],
  [["forge", "resume", "halted", "--json"]],
  [["forge", "start", "Write out.txt", "--name", "hosted", "--agent", "host", "--check", "sh check.sh", "--json"]],
  [["forge", "next", "hosted"]],
  [["forge", "stop", "hosted", "--json"]],
  [["forge", "next", "hosted"]],
  [["promote", "next"]],
  [["promote", "submit", "propose-2"], JSON.stringify({ answers: [{ for: "P3", advice: "needs judgement" }] })],
  [["promote", "finish", "--yes", "--json"]],
  [["promote", "--no-model", "--json"]],
  [["check", "--json", "git push origin main && git restore src"]],
  [["check", "--json", "ls"]],
  [["check", "--batch"], '{"command": "git push origin main"}\n'],
  [["rules", "--json"]],
  [["rules", "git/protected-push", "--json"]],
  [["test", "--json"]],
  [["replay", "../past.jsonl", "--json"]],
  [["undo", "last", "--json"]],
  [["scan", "--json"]],
  [["inbox", "send", "Ship it", "--body", "Soon.", "--json"]],
  [["inbox", "list", "--json"]],
  [["inbox", "done", "tidy", "--json"]],
  [["instructions", "lint", "--json"]],
  [["instructions", "loaded", "--json"]],
  [["init", "--json"]],
  [["init", "--user", "--json"]],
  [["allow", "http/write", "--host", "ours.example.com", "--reason", "Ours.", "--expires", "7d", "--json"]],
  [["doctor", "--json"]],
  [["uninstall", "--json"]],
  [["doctor", "--json"]],
  [["init", "--dry-run", "--json"]],
];
