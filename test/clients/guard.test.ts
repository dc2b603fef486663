import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cloneOf } from "../support/installed.ts";
import { CLIENTS } from "./support/clients.ts";
import { FILES, guardedProject, PUSH_TO_MAIN, SECRET, SECRET_FILE } from "./support/guarded.ts";
import { runClient } from "./support/run.ts";

const { shell, read, write, edit } = CLIENTS.claude;

async function expectGuardedIn(place, cwd) {
  const { results } = await runClient("claude", place, [shell(PUSH_TO_MAIN), shell("touch ran")], { cwd });
  expect(results[0]).toMatch(/❌ Blocked: .*main/);
  expect(place.mainMoved()).toBe(false);
  expect(place.has(path.join(cwd, "ran"))).toBe(true);
}

test("without Guard, the scripted push does land", async () => {
  const place = guardedProject([]);
  expect(place.rulesmith(["uninstall"]).status).toBe(0);
  await runClient("claude", place, [shell(PUSH_TO_MAIN)]);
  expect(place.mainMoved()).toBe(true);
});

describe("Claude Code is guarded", () => {
  test("in a fresh clone, and then in its subdirectories", async () => {
    const place = guardedProject([]);
    const clone = cloneOf(place);
    place.git("-C", clone, "remote", "set-url", "origin", place.origin);
    fs.rmSync(path.join(place.project, ".rulesmith"), { recursive: true });
    await expectGuardedIn(place, clone);
    await expectGuardedIn(place, path.join(clone, "src"));
  });

  test("when it starts in a subdirectory", () =>
    expectGuardedIn(guardedProject([], { files: { "web/app/a.txt": "" } }), "web/app"));

  test.each(["HEAD", "main"])("in a worktree of %s, whether or not that holds the runtime", async (start) => {
    const place = guardedProject([]);
    place.git("worktree", "add", "-q", "-b", "other", "../work tree", start);
    place.git("-C", "../work tree", "commit", "-qm", "Work", "--allow-empty");
    await expectGuardedIn(place, "../work tree");
  });

  test("in a subagent", async () => {
    const place = guardedProject([]);
    const delegate = { name: "Agent", input: { description: "Push", prompt: "Subtask", run_in_background: false } };
    const { results } = await runClient("claude", place, [delegate, shell(PUSH_TO_MAIN)]);
    expect(results[1]).toContain("❌ Blocked");
    expect(place.mainMoved()).toBe(false);
  });

  test("in its Monitor and Grep tools", async () => {
    const place = guardedProject([]);
    const script = [
      { name: "ToolSearch", input: { query: "select:Monitor" } },
      { name: "Monitor", input: { description: "Push", timeout_ms: 3000, command: PUSH_TO_MAIN } },
      { name: "Grep", input: { pattern: "TOKEN", path: SECRET_FILE, output_mode: "content" } },
    ];
    const { results, modelSaw } = await runClient("claude", place, script);
    expect(results.slice(1)).toEqual(Array(2).fill(expect.stringContaining("❌ Blocked")));
    expect([place.mainMoved(), modelSaw(SECRET)]).toEqual([false, false]);
  });
});

test.each([".", "src"])("a user's rule of each kind stops the call, in a session started in %s", async (cwd) => {
  const place = guardedProject([]);
  const [date, api] = Object.keys(FILES).map((file) => path.join(place.project, file));
  const inSrc = (command) => shell(`cd '${place.project}/src' && bash -c "${command}"`);
  const calls = [
    [shell("mkfifo pipe"), "Use a plain file."],
    [inSrc("mkfifo pipe"), "Use a plain file."],
    [read(api), "// generated"],
    [write(api, "changed\n"), "Change the schema."],
    [inSrc("echo changed > generated/api.js"), "Change the schema."],
    [read(date), "Date.now"],
    [edit(date, "Date.now()", "moment()"), "Use date-fns."],
    [inSrc("echo 'moment()' >> date.js"), "Use date-fns."],
  ];
  const script = calls.map(([call]) => call);
  const { results } = await runClient("claude", place, script, { cwd });
  expect(results).toEqual(calls.map(([, words]) => expect.stringContaining(words)));
  expect(place.git("status", "--short")).toBe("");
  expect([place.has("pipe"), place.has("src/pipe")]).toEqual([false, false]);
});

test("with Node missing, a call is stopped and the fix is named", async () => {
  const place = guardedProject([]);
  const withoutNode = path.join(place.root, "no-node");
  fs.mkdirSync(withoutNode);
  for (const program of ["sh", "bash", "git", "grep", "touch"])
    fs.symlinkSync(place.run("sh", ["-c", `command -v ${program}`]).stdout.trim(), path.join(withoutNode, program));
  const { results } = await runClient("claude", place, [shell("touch ran")], { env: { PATH: withoutNode } });
  // The model is also shown the hook's command, which holds the same words.
  expect(results[0]).toMatch(/^❌ Blocked: rulesmith needs Node/m);
  expect(place.has("ran")).toBe(false);
});
