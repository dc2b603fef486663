import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";

/** 2031-04-09, 2031_04_09 or 20310409. */
const DAY = String.raw`(?<year>20\d\d)(?<mark>[-_.]?)(?<month>0[1-9]|1[0-2])\k<mark>(?<day>0[1-9]|[12]\d|3[01])`;
/** 1530, 15-30 or 153012. */
const TIME = String.raw`(?<hour>[01]\d|2[0-3])[-_:.]?(?<minute>[0-5]\d)(?:[-_:.]?(?<second>[0-5]\d))?`;
const DATE = new RegExp(String.raw`(?<!\d)${DAY}(?:[-_T ]?${TIME})?(?!\d)`);

export function dateInName(name: string): number | undefined {
  const found = DATE.exec(name)?.groups;
  if (!found) return undefined;
  const part = (unit: string): number => Number(found[unit] ?? 0);
  return Date.UTC(part("year"), part("month") - 1, part("day"), part("hour"), part("minute"), part("second"));
}

interface NewestSearch {
  /** How many of the newest are needed. */
  wanted: number;
  /** Nothing older than this is needed. */
  since?: number;
}

/** When git says each file was added. History is read only as far back as it takes to find the wanted few. */
function timesAdded(
  workspace: Workspace,
  folder: string,
  names: Set<string>,
  { wanted, since }: NewestSearch,
): Map<string, number> {
  const times = new Map<string, number>();
  const enough = Math.min(wanted, names.size);
  const log = ["log", "-z", "--format=/%ct", "--name-only", "--relative", "--diff-filter=A", "--no-renames"];
  // A person's git config can change what `log` prints.
  const plain = ["--root", "--no-show-signature", "--no-color", "--no-follow"];
  const period = since === undefined ? [] : [`--since=${new Date(since).toISOString()}`];
  for (let max = enough * 4; times.size < enough; max *= 16) {
    const output = workspace.git(folder, [...log, ...plain, ...period, `--max-count=${max}`, "--", ":(glob)*"]);
    let commits = 0;
    let time = 0;
    for (const field of output.map((record) => record.replace(/^\n/, ""))) {
      // Commits made within one second keep their order.
      if (field.startsWith("/")) time = Number(field.slice(1)) * 1000 + 1 / ++commits;
      else if (names.has(field.normalize()) && !times.has(field.normalize())) times.set(field.normalize(), time);
    }
    if (commits < max) break;
  }
  return times;
}

/** A fresh clone gives every file the same mtime, so the mtime is used only for a file that is not committed yet. */
function timesFromGit(workspace: Workspace, folder: string, names: string[], search: NewestSearch): [string, number][] {
  const inHead = new Set(
    workspace.tryGit(folder, ["ls-tree", "-z", "--name-only", "HEAD"])?.map((name) => name.normalize()),
  );
  const committed = new Set(names.map((name) => name.normalize()).filter((name) => inHead.has(name)));
  const added = timesAdded(workspace, folder, committed, search);
  const changed = (name: string): number | undefined =>
    fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
  return names.map((name) => [
    name,
    (committed.has(name.normalize()) ? added.get(name.normalize()) : changed(name)) ?? 0,
  ]);
}

const newestFirst = ([name, time]: [string, number], [otherName, otherTime]: [string, number]): number =>
  otherTime - time || (name < otherName ? 1 : -1);

/** The `wanted` newest of a folder's files, by the date in the name, else by git. */
export function newest(workspace: Workspace, folder: string, names: string[], wanted: number): string[] {
  const times: [string, number][] = [];
  const undated: string[] = [];
  for (const name of names) {
    const date = dateInName(name);
    if (date === undefined) undated.push(name);
    else times.push([name, date]);
  }
  const since = times.sort(newestFirst)[wanted - 1]?.[1];
  const others = undated.length > 0 ? timesFromGit(workspace, folder, undated, { wanted, since }) : [];
  return [...times, ...others]
    .sort(newestFirst)
    .slice(0, wanted)
    .map(([name]) => name);
}
