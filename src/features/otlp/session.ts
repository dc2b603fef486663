import { spawn } from "node:child_process";
import path from "node:path";
import type { SessionEvent, SessionReply } from "../../core/event.ts";
import type { Project } from "../../core/project.ts";
import { debug } from "../../lib/debug.ts";
import { readText } from "../../lib/read.ts";
import { UNSENT_FILE } from "../../state/log/entry.ts";
import { logOwner } from "../../state/log/location.ts";
import { runningInstall } from "../../workspace/runtime.ts";
import { stateDir } from "../../workspace/state.ts";

/** Starts `log --send` when a session starts or a turn ends, and does not wait for it. */
export function sendLogInBackground(
  { kind, hook }: SessionEvent,
  { policy, workspace }: Project,
): SessionReply | undefined {
  // A project that the person has merely opened must not send their log anywhere.
  const isAsked = policy.sendLog.some((trust) => trust !== "project" || runningInstall(workspace) === "project");
  if (!isAsked || kind === "instructions-loaded") return undefined;

  const failure = kind === "session-start" && readText(path.join(stateDir(logOwner(workspace)), UNSENT_FILE));
  const options = { cwd: workspace.root, env: workspace.env, detached: true, windowsHide: true };
  spawn(process.execPath, [hook.launcher, "log", "--send"], { ...options, stdio: "ignore" })
    .on("error", debug)
    .unref();
  return failure
    ? { notice: `Guard's log is waiting to be sent. ${failure} \`rulesmith log --send\` tries again.` }
    : undefined;
}
