import fs from "node:fs";
import path from "node:path";
import { launcherOf, RUNTIME_DIR } from "../agents/setup.ts";
import { shortHash } from "../disk/hash.ts";
import { readText } from "../disk/read.ts";
import { userConfigDir } from "../disk/user-folders.ts";
import type { Repo } from "../model/repo.ts";
import { ensureStateDir } from "../repo/state.ts";

/** Two hooks that start further apart than this are answering different events. */
const SAME_EVENT_MS = 10_000;
const MOST_BYTES = 32 << 10;

export const hasOwnInstall = (repo: Repo): boolean => repo.kindOf(path.join(repo.root, RUNTIME_DIR)) === "folder";

/** Whether this process is the runtime of a `--user` install, which a dotfile manager may have linked at any level. */
export const isUserRuntime = (repo: Repo): boolean =>
  repo.realPath(path.resolve(process.argv[1] ?? "")) === repo.realPath(launcherOf({ ...repo, scope: "user" }));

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
function arrive(repo: Repo, event: string): Arrival[] {
  const file = path.join(ensureStateDir(repo), "arrivals-v1");
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (stats && stats.size > MOST_BYTES && Date.now() - stats.mtimeMs > SAME_EVENT_MS) fs.rmSync(file, { force: true });
  const own = `${event} ${isUserRuntime(repo) ? "user" : "project"} ${Date.now()} ${process.pid}`;
  fs.appendFileSync(file, `${own}\n`);
  const lines = (readText(file) ?? "").split("\n").filter((line) => line.startsWith(event));
  return lines.slice(0, lines.lastIndexOf(own) + 1).map((line) => {
    const [, install = "", time] = line.split(" ");
    return { install, time: Number(time) };
  });
}

function isFirst(repo: Repo, event: Event, repeats: (arrivals: Arrival[]) => boolean): boolean {
  try {
    return !repeats(arrive(repo, shortHash(JSON.stringify(event))));
  } catch {
    // With nowhere to write, saying it twice beats not saying it.
    return true;
  }
}

/** A project's install and a `--user` one may both fire for an event, or only either. True for just the first. */
export const isFirstToAnswer = (repo: Repo, event: Event): boolean =>
  !hasOwnInstall(repo) || !repo.kindOf(userConfigDir(repo.env)) || isFirst(repo, event, lastIsRepeat);

/** For a client that runs even one install's hook several times over. */
export const isFirstLately = (repo: Repo, event: Event): boolean =>
  isFirst(repo, event, (arrivals) => Date.now() - (arrivals.at(-2)?.time ?? 0) < SAME_EVENT_MS);
