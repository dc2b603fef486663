// The built CLI under Node for Windows, in wine.
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkerFor, forgeProject } from "../support/forge.ts";
import { windowsCases } from "../support/windows-cases.ts";
import { startWine } from "./support/wine.ts";

const place = forgeProject(
  {},
  {
    ".gitignore": ".env\n",
    ".env.example": "TOKEN=\n",
    ".rulesmith/policy.yaml":
      'version: 1\nrules:\n  - { id: locked, message: No., path: { files: "src/locked/**", access: write } }\nexceptions:\n  - { rule: files/recursive-delete, path: "E:/cache/**", reason: Rebuilt. }\n',
    "check.mjs": checkerFor("alpha"),
    "src/app.ts": "one\n",
    "src/locked/a.ts": "",
  },
);
place.write({ ".env": "PORT=3000\nTOKEN=k7Qw2ZpLx9Vb4Nc8Rt6Y\nAPI_KEY=k7Qw2ZpLx9Vb4Nc8Rt6Y\n" });

const PROJECT = "D:\\home\\project";
let wine: ReturnType<typeof startWine>;
beforeAll(() => {
  wine = startWine(place);
});
afterAll(() => wine.stop());

const toolCall = (tool_name, tool_input, hook_event_name = "PreToolUse") =>
  JSON.stringify({ session_id: "s", cwd: PROJECT, hook_event_name, tool_name, tool_input });

/** The rule that stops each call, or `pass`. The calls are only judged, never run. */
async function rulesFor(calls) {
  const input = calls.map((call) => `${JSON.stringify({ cwd: PROJECT, ...call })}\n`).join("");
  const { stdout, stderr } = await wine.rulesmith(["check", "--batch"], { input });
  expect(stderr).toBe("");
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ verdict, rule, error }) => error ?? (verdict === "pass" ? verdict : rule));
}

test("init and doctor prove the hooks with no sh", async () => {
  expect(await wine.rulesmith(["init", "--agent", "claude,codex,qwen,opencode"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  const { stdout } = await wine.rulesmith(["doctor", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true });
});

test("an install made on Windows is the one that Linux makes", () => {
  place.git("add", "-A");
  place.git("commit", "-qm", "Add Guard");
  expect(place.rulesmith(["init"]).status).toBe(0);
  expect(place.git("status", "--porcelain")).toBe("");
});

test("every spelling of a path names the same file", async () => {
  const cases = [
    ["git/protected-push", { command: "cd /d/home/project && git switch main && git push origin HEAD" }],
    ["self/hook-settings", { command: "echo x > /d/home/project/.claude/settings.json" }],
    ["self/guard-files", { command: "rm /mnt/d/HOME/Project/.RULESMITH/policy.yaml" }],
    ["files/recursive-delete", { command: "rm -rf /d/home" }],
    ["files/recursive-delete", { command: "rm -rf /d/home/project/*" }],
    ["files/recursive-delete", { command: "rm -rf /c/*" }],
    ["files/recursive-delete", { command: "rm -rf /tmp" }],
    ["files/recursive-delete", { command: "rm -rf ~/Documents" }],
    ["files/disk-device", { command: "dd if=a.iso of=/dev/sdb" }],
    ["secrets/read", { command: "cat .en*" }],
    ["secrets/read", { tool: "Read", input: { file_path: "d:\\home\\project\\.ENV" } }],
    ["locked", { tool: "Write", input: { file_path: "\\\\?\\D:\\home\\project\\SRC\\locked\\b.ts", content: "" } }],
    ["pass", { command: "rm -rf /e/cache/old" }],
    ["pass", { tool: "Write", input: { file_path: "E:\\src\\locked\\b.ts", content: "" } }],
    ["pass", { command: 'rm -rf /tmp/x "$TMPDIR/y" "$TEMP/z" 2>/dev/null' }],
    ["pass", { command: "rm -rf /d/home/project/node_modules 'd:\\home\\project\\dist'" }],
    ["pass", { command: 'work=$(mktemp -d) && rm -rf "$work"' }],
  ];
  expect(await rulesFor(cases.map(([, call]) => call))).toEqual(cases.map(([rule]) => rule));
});

test("PowerShell gets the same verdicts as on Linux", async () => {
  const cases = windowsCases("powershell");
  const rules = await rulesFor(cases.map(({ command }) => ({ tool: "PowerShell", input: { command } })));
  expect(cases.filter(({ rule }, index) => (rule === "pass") !== (rules[index] === "pass"))).toEqual([]);
});

test("a git.exe in the project is not taken for git", async () => {
  place.write({ "git.exe": "" });
  expect(await rulesFor([{ command: "git add -f .env" }, { command: "git push origin HEAD" }])).toEqual([
    expect.stringMatching(/^secrets\//),
    "pass",
  ]);
  const start = `console.log(child_process.spawnSync("git").error.code)`;
  // The empty file is no program. Node fails on it for a bare name, where it would not find git at all.
  expect((await wine.node(["-e", `process.env.PATH = "C:/"; ${start}`])).stdout).not.toContain("ENOENT");
  fs.rmSync(path.join(place.project, "git.exe"));
});

test("Qwen Code's entry runs in cmd", async () => {
  const [{ hooks }] = JSON.parse(place.read(".qwen/settings.json")).hooks.PreToolUse;
  const inCmd = `const [, line, input] = process.argv;
    const { status, stderr } = child_process.spawnSync("cmd.exe", ["/d", "/s", "/c", line], { input, encoding: "utf8" });
    console.log(JSON.stringify({ status, stderr }));`;
  const fire = async (command) =>
    JSON.parse((await wine.node(["-e", inCmd, hooks[0].command, toolCall("run_shell_command", { command })])).stdout);
  expect(await fire("rd /s /q C:\\Users")).toEqual({
    status: 2,
    stderr: expect.stringContaining("outside the project"),
  });
  expect(await fire("dir")).toEqual({ status: 0, stderr: "" });
});

test("the hook saves work, and undo brings it back", async () => {
  place.write({ "src/app.ts": "two\r\n", "src/new/notes.txt": "mine" });
  const call = ["PowerShell", { command: "Remove-Item -Recurse src\\new; git checkout -- src\\app.ts" }];
  const hook = (event) =>
    wine.node([".rulesmith/runtime/rulesmith.cjs", "hook", event], { input: toolCall(...call, event) });
  expect(await hook("PreToolUse")).toMatchObject({ status: 0, stderr: "" });
  fs.rmSync(path.join(place.project, "src/new"), { recursive: true });
  place.git("checkout", "--", "src/app.ts");
  await hook("PostToolUse");
  expect(await wine.rulesmith(["undo", "last"])).toMatchObject({ status: 0, stderr: "" });
  expect([place.read("src/app.ts"), place.read("src/new/notes.txt")]).toEqual(["two\r\n", "mine"]);
});

test("a lock is held by one process, and is free once that has died", async () => {
  const lock = "D:/held.lock";
  const code = `const { tryLock } = require("D:/lock.cjs"); console.log(Boolean(tryLock("${lock}")), Boolean(tryLock("${lock}")))`;
  const { build } = await import("rolldown");
  await build({
    input: "src/lib/lock.ts",
    platform: "node",
    output: { file: path.join(place.root, "lock.cjs"), format: "cjs" },
  });
  expect((await wine.node(["-e", code])).stdout).toBe("true false\n");
  expect((await wine.node(["-e", code])).stdout).toBe("true false\n");
});

test("Forge converges, with its agent and its checker started by cmd", async () => {
  const agent = fs.readFileSync(path.join(place.root, "agent.mjs"), "utf8").replaceAll(`${place.root}/`, "D:/");
  fs.writeFileSync(path.join(place.root, "agent.mjs"), agent);
  const options = [
    "--name",
    "t",
    "--runs",
    "1",
    "--agent-command",
    "node D:\\agent.mjs",
    "--check",
    "node .\\check.mjs",
  ];
  const { status, stdout, stderr } = await wine.rulesmith(["forge", "start", "Write out.txt", ...options]);
  expect(status, stdout + stderr).toBe(0);
  expect(place.state().outcome).toBe("converged");
  expect(place.made("rules.md")).toContain("Say alpha.");
});
