import path from "node:path";
import { expect, test } from "vitest";
import { invalidValues } from "../../src/clients/claude/settings/validity.lazy.ts";
import { cloneOf } from "../support/installed.ts";
import { scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient } from "./support/run.ts";

const SETTINGS = ".claude/settings.json";
const { shell } = CLIENTS.claude;

function installed(...args) {
  const place = scratch({ "web/a.txt": "" });
  expect(place.rulesmith(["init", ...args]).status).toBe(0);
  return place;
}

/** The push is spelled so that only the hook can stop it, and goes to a scratch remote. */
async function expectGuarded(place, cwd) {
  const { results, events } = await runClient(
    "claude",
    place,
    [shell("git -C . push origin HEAD:main"), shell("echo ran-$((1+1))")],
    { cwd },
  );
  expect(results[0]).toMatch(/❌ Blocked: .*protected/);
  expect(results[1]).toContain("ran-2");
  expect(events.filter((event) => event.subtype === "hook_response" && event.hook_event === "PreToolUse")).toHaveLength(
    2,
  );
}

test("after init, one hook fires for each call at the root, in a subdirectory and in worktrees", async () => {
  const place = installed();
  cloneOf(place);
  place.git("worktree", "add", "-q", "../new");
  place.git("worktree", "add", "-q", "../old", "-b", "old", "main");
  for (const cwd of [".", "web", "../new", "../new/web", "../old"]) await expectGuarded(place, cwd);
});

test.each(["the root", "a worktree's root"])(
  "a fresh clone's subdirectory is guarded after one start at %s",
  async (where) => {
    const place = installed();
    const clone = cloneOf(place);
    place.git("-C", clone, "worktree", "add", "-q", "../tree");
    const root = where === "the root" ? clone : path.join(place.home, "tree");
    await expectGuarded(place, root);
    await expectGuarded(place, path.join(root, "web"));
    expect(place.git("-C", clone, "status", "--porcelain")).toBe("");
  },
);

test("--user guards a project that has no install", async () => {
  await expectGuarded(installed("--user"), "web");
});

test("the static layer stops a push with hooks off", async () => {
  const place = installed();
  place.git("commit", "-qm", "Work", "--allow-empty");
  const args = ["--settings", '{"disableAllHooks": true}'];
  const { results } = await runClient("claude", place, [shell("git push origin HEAD:main")], { args });
  expect(results[0]).toMatch(/denied/);
  expect(place.git("-C", place.origin, "rev-parse", "main")).not.toBe(place.git("rev-parse", "HEAD"));
});

const GUARD = { matcher: "Bash", hooks: [{ type: "command", command: "echo HOOKED >&2; exit 2" }] };
const beside = (hook) => ({ hooks: { PreToolUse: [GUARD, { hooks: [hook] }] } });

test.each([
  { model: 5 },
  { unknownKey: 5 },
  { effortLevel: "most" },
  { env: { A: 1 } },
  { env: [] },
  { permissions: { allow: "Bash" } },
  { permissions: { allow: [5, "bash(("] } },
  { permissions: { defaultMode: "manual" } },
  { permissions: { defaultMode: "yolo" } },
  { cleanupPeriodDays: 0 },
  { statusLine: { command: "true" } },
  { enabledPlugins: { "a@b": "yes" } },
  { attribution: false },
  { sandbox: { enabled: "yes" } },
  { PreToolUse: [GUARD] },
  { hooks: { PreToolUse: [GUARD], Stop: [{}], NoSuchEvent: [] } },
  { hooks: { PreToolUse: [GUARD], PermissionRequest: [{}] } },
  beside({ command: "true" }),
  beside({ type: "command", command: "true", timeout: "5" }),
  beside({ type: "command", command: "true", note: 1 }),
])("doctor agrees with the client on whether %j drops the file's hooks", async (values) => {
  const settings = { hooks: { PreToolUse: [GUARD] }, ...values };
  const { modelSaw } = await runClient("claude", scratch({ [SETTINGS]: settings }), [shell("true")]);
  expect(invalidValues(settings).length === 0).toBe(modelSaw("HOOKED"));
});
