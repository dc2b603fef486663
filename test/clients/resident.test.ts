import path from "node:path";
import { expect, test, vi } from "vitest";
import { residentFolder, residentPid } from "../../src/workspace/resident.ts";
import { writeFiles } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { guardedProject, PUSH_TO_MAIN } from "./support/guarded.ts";
import { binDir, runClient } from "./support/run.ts";

const recording = (program: string): string => `#!/bin/sh\necho "$*" >>"$HOME/started"\nexec '${program}' "$@"\n`;

// A plugin's `sh -c` names its event as Node's arguments do, so this also shows that no plugin starts a shell.
test.each(["claude", "opencode", "kilo", "pi", "cline"])("the resident process answers %s", async (name) => {
  const place = guardedProject(["--agent", name]);
  writeFiles(binDir(place), { node: recording(process.execPath), sh: recording("/bin/sh") });
  const folder = residentFolder(path.join(place.project, ".rulesmith/runtime"), place.env);
  const calls = [PUSH_TO_MAIN, "touch ran"].map(CLIENTS[name].shell);
  const { results } = await runClient(name, place, async ({ tools }) => {
    if (tools.length === 0) return undefined;
    // The session's first hook has started it.
    await vi.waitFor(() => expect(residentPid(folder)).toBeDefined(), 60_000);
    return calls.shift();
  });
  expect([results[0], place.has("ran")]).toEqual([expect.stringContaining("git/protected-push"), true]);
  expect(place.read("../started")).toMatch(/hook sessionStart/i);
  expect(place.read("../started")).not.toMatch(/(hook|set --) (P\w+ToolUse|beforeTool|afterTool)/);
});
