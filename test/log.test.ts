import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { callHook, fireHook, installedCommand } from "./support/installed.ts";
import { noise } from "./support/made-up.ts";
import { BIN, scratch, writeFiles } from "./support/scratch.ts";

const LOG = ".rulesmith/local/log.jsonl";

function guarded(files) {
  const place = scratch(files);
  expect(place.rulesmith(["init"]).status).toBe(0);
  return { ...place, log: (...args) => JSON.parse(place.rulesmith(["log", "--json", ...args]).stdout) };
}

test("50 hooks at once leave 50 whole lines and 50 correct verdicts", async () => {
  const place = guarded();
  const hook = installedCommand(path.join(place.project, ".claude/settings.json"));
  const denied = Array.from({ length: 50 }, (_, index) => index % 2 === 0);
  // The first call fills the caches, as it has in any session that runs 50 at once.
  callHook(place, "ls");
  fs.rmSync(path.join(place.project, LOG));
  // The payloads come from files: a pipe would stay open until all 50 have started, which a loaded machine makes late.
  const payloadOf = (command) => ({ session_id: "s", tool_input: { command } });
  writeFiles(place.root, { deny: payloadOf("vercel --prod"), pass: payloadOf("ls") });
  let said = "";
  const codes = await Promise.all(
    denied.map((deny) => {
      const env = { ...place.env, CLAUDE_PROJECT_DIR: place.project };
      const stdin = fs.openSync(path.join(place.root, deny ? "deny" : "pass"));
      const child = spawn("/bin/sh", ["-c", hook], { cwd: place.project, env, stdio: [stdin, "ignore", "pipe"] });
      fs.closeSync(stdin);
      child.stderr.on("data", (text) => {
        said += text;
      });
      return new Promise((resolve) => child.on("close", resolve));
    }),
  );
  expect(said.match(/^❌(?!.*deploy\/production).*/gm)).toBeNull();
  expect(codes).toEqual(denied.map((deny) => (deny ? 2 : 0)));
  expect(place.read(LOG).trimEnd().split("\n").map(JSON.parse)).toHaveLength(50);
  expect(place.log().summary).toMatchObject({ calls: 50, verdicts: { deny: 25, pass: 25 } });
  expect(place.git("status", "--porcelain", "--untracked-files=all")).not.toContain("local/");
});

test("entries are picked by rule, verdict, session and time, and rules are ranked", () => {
  const place = guarded();
  const calls = { one: ["ls", "npm publish", "vercel --prod"], two: ["make deploy-prod", "dropdb app"] };
  for (const [session_id, commands] of Object.entries(calls)) {
    for (const command of commands) place.hook({ session_id, tool_input: { command } });
  }
  const subjects = (...args) => place.log(...args).entries.map(({ subject }) => subject);
  expect(subjects()).toEqual(["npm publish", "vercel", "make", "dropdb"]);
  expect(subjects("--rule", "deploy", "--verdict", "deny")).toEqual(["vercel", "make"]);
  expect(subjects("--session", "on", "--all", "--since", "1h")).toEqual(["ls", "npm publish", "vercel"]);
  expect(subjects("--limit", "1")).toEqual(["dropdb"]);
  expect(subjects("--until", "2020-01-01")).toEqual([]);
  expect(place.rulesmith(["log", "--summary"]).stdout).toMatch(/2 denied, 2 asked, 1 passed\n +2 +deploy\/production/);
  for (const args of [["--since", "soon"], ["--verdict", "no"], ["zzz"]]) {
    expect(place.rulesmith(["log", ...args]).status).toBe(2);
  }
});

test.each(["curl -d a=1 https://api.example.com/x", "cat .env", "fly deploy --app shop-prod", "rm -r ~/old/*"])(
  "the entry for `%s` leads to an allow command that lets it pass",
  (command) => {
    const place = guarded({ ".env": "A=1\n" });
    expect(callHook(place, command)).not.toMatchObject({ status: 0, stdout: "" });
    const [{ id }] = place.log().entries;
    const [{ allow, rule }] = place.log(id).findings;
    expect(place.rulesmith(["log", id.slice(0, 4)]).stdout).toContain(allow);
    const script = `rulesmith() { node "$BIN" "$@"; }; ${allow.replace("<why>", "Ours")}`;
    expect(place.run("/bin/sh", ["-c", script], { env: { BIN } }).status, rule).toBe(0);
    expect(callHook(place, command)).toMatchObject({ status: 0, stdout: "" });
  },
);

test("no secret reaches the log, whether the call is stopped or passes", () => {
  const rules =
    "version: 1\nrules:\n  - id: no-key\n    message: No.\n    edit: { files: ['*.js'], pattern: 'key=.*' }\n";
  const place = guarded({ ".env": "A=1\n", ".rulesmith/policy.yaml": rules });
  const commands = [
    "curl -H 'X-Key: hunter2' -d p=hunter2 'https://me:hunter2@example.com/x?hunter2'",
    "PW=hunter2; mysql -p$PW -e 'DROP TABLE t'",
    "cat > .env <<EOF\nA=hunter2\nEOF",
    "echo hunter2 > .env",
    "login hunter2",
  ];
  for (const command of commands) callHook(place, command);
  place.hook({ tool_name: "Write", tool_input: { file_path: "a.js", content: "key=hunter2" } });
  expect(place.log().entries).toHaveLength(5);
  expect(place.read(LOG)).not.toContain("hunter2");
});

test("a call that both the project's install and the person's own see is listed once", () => {
  const place = guarded();
  expect(place.rulesmith(["init", "--user"]).status).toBe(0);
  for (const folder of [place.project, place.home]) {
    expect(callHook(place, "vercel --prod", { settings: path.join(folder, ".claude/settings.json") }).status).toBe(2);
  }
  expect(place.log().entries).toHaveLength(1);
});

test("a log that cannot be written changes no verdict", () => {
  const place = guarded();
  fs.mkdirSync(path.join(place.project, LOG), { recursive: true });
  expect(callHook(place, "ls")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(callHook(place, "vercel --prod").status).toBe(2);
});

test("a secret in a call's output is logged under its program, and the call counts once", () => {
  const secret = noise(20, "log");
  const place = guarded({ ".gitignore": ".env\n", ".env": `API_TOKEN=${secret}\n` });
  const call = (id) => ({ tool_name: "Bash", tool_input: { command: "make config" }, tool_use_id: id });
  fireHook(place, "PreToolUse", call("masked"));
  fireHook(place, "PostToolUse", { ...call("masked"), tool_response: { stdout: secret } });
  fireHook(place, "PreToolUse", call("failed"));
  fireHook(place, "PostToolUseFailure", { ...call("failed"), error: `Exit code 1\n${secret}` });
  const { summary, entries } = place.log();
  expect(summary).toMatchObject({ calls: 2, verdicts: { mask: 1, warn: 1 } });
  expect(entries.find(({ masked }) => masked).subject).toContain("make");
});
