import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { shortHash } from "../../lib/hash.ts";
import { readText } from "../../lib/read.ts";
import { userConfigDir } from "../../lib/user-folders.ts";
import { launcherOf, RUNTIME_DIR } from "../../workspace/runtime.ts";
import { ensureStateDir } from "../../workspace/state.ts";

/** Two hooks that start further apart than this are answering different events. */
const SAME_EVENT_MS = 10_000;
const MAX_BYTES = 32 << 10;

export const hasOwnInstall = (workspace: Workspace): boolean =>
  workspace.kindOf(path.join(workspace.root, RUNTIME_DIR)) === "folder";

/** Whether this process is the runtime of a `--user` install, which a dotfile manager may have linked at any level. */
export const isUserRuntime = (workspace: Workspace): boolean =>
  workspace.realPath(path.resolve(process.argv[1] ?? "")) ===
  workspace.realPath(launcherOf({ ...workspace, scope: "user" }));

/** The values that tell one event from another. */
type Event = (string | undefined)[];

export interface Arrival {
  install: string;
  time: number;
}

/** Whether the last arrival only repeats one from the other install. Each can be repeated once. */
export function lastIsRepeat(arrivals: Arrival[]): boolean {
  const unpaired: Arrival[] = [];
  let repeats = false;
  for (const arrival of arrivals) {
    const twin = unpaired.findIndex(
      ({ install, time }) => install !== arrival.install && arrival.time - time < SAME_EVENT_MS,
    );
    repeats = twin >= 0;
    if (repeats) unpaired.splice(twin, 1);
    else unpaired.push(arrival);
  }
  return repeats;
}

/** Appends are atomic and ordered, so hooks that run at once agree on which came first, with no lock to wait for. */
function arrive(workspace: Workspace, event: string): Arrival[] {
  const file = path.join(ensureStateDir(workspace), "arrivals-v1");
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && stats.size > MAX_BYTES && Date.now() - stats.mtimeMs > SAME_EVENT_MS) fs.rmSync(file, { force: true });
  const own = `${event} ${isUserRuntime(workspace) ? "user" : "project"} ${Date.now()} ${process.pid}`;
  fs.appendFileSync(file, `${own}\n`);
  const lines = (readText(file) ?? "").split("\n").filter((line) => line.startsWith(event));
  return lines.slice(0, lines.lastIndexOf(own) + 1).map((line) => {
    const [, install = "", time] = line.split(" ");
    return { install, time: Number(time) };
  });
}

function isFirst(workspace: Workspace, event: Event, repeats: (arrivals: Arrival[]) => boolean): boolean {
  try {
    return !repeats(arrive(workspace, shortHash(JSON.stringify(event))));
  } catch {
    // With nowhere to write, saying it twice beats not saying it.
    return true;
  }
}

/** A project's install and a `--user` one may both fire for an event, or only either. True for just the first. */
export const isFirstToAnswer = (workspace: Workspace, event: Event): boolean =>
  !hasOwnInstall(workspace) ||
  !workspace.kindOf(userConfigDir(workspace.env)) ||
  isFirst(workspace, event, lastIsRepeat);

/** For a client that runs even one install's hook several times over. */
export const isFirstLately = (workspace: Workspace, event: Event): boolean =>
  isFirst(workspace, event, (arrivals) => Date.now() - (arrivals.at(-2)?.time ?? 0) < SAME_EVENT_MS);
