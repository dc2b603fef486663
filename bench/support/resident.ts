import { spawn } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { residentFolder, residentPid } from "../../src/workspace/resident.ts";
import type { Scratch } from "./scratch.ts";

export const payload = (place: Scratch, command: string, more?: object): string =>
  JSON.stringify({
    session_id: "bench",
    cwd: place.project,
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command },
    ...more,
  });

/** Runs the installed entry once, and gives its exit status. */
export function callHook(place: Scratch, command: string): Promise<number | null> {
  const child = spawn("/bin/sh", ["-c", place.hookCommand()], { env: place.env, stdio: ["pipe", "ignore", "ignore"] });
  child.stdin.end(payload(place, command));
  return new Promise((resolve) => child.on("exit", resolve));
}

export const pidOf = ({ project, env }: Scratch): number | undefined =>
  residentPid(residentFolder(path.join(project, ".rulesmith/runtime"), env));

/** Has the resident process answer from here on. */
export async function startResident(place: Scratch): Promise<void> {
  place.env.RULESMITH_RESIDENT = "1";
  for (let tries = 0; !pidOf(place); tries++) {
    if (tries > 100) throw new Error("The resident process did not start.");
    await callHook(place, "true");
    await sleep(100);
  }
}
