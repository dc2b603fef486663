import { findClient } from "../clients/index.ts";
import type { InstallTarget } from "../core/client-settings.ts";
import type { Diagnosis } from "../features/doctor/diagnosis.ts";
import type { CopyChange } from "../features/extends/changes.ts";
import type { Change } from "../features/install/draft.ts";
import { printable } from "../lib/text.ts";
import { isWithin, projectPath, tildePath } from "../workspace/paths.ts";
import { colors, indented, MARKS } from "./output.ts";

const DONE = { create: "created", update: "updated", remove: "removed" };
/** Folders that are rulesmith's throughout, and are shown as one line. */
const WHOLE = /^(.*?(?:\.git\/\.rulesmith|rulesmith\/(?:runtime|local)|skills\/forge|^runtime)\/)/;

export function shownPath(file: string, { scope, root, home }: InstallTarget): string {
  if (scope === "project" && isWithin(file, root)) return projectPath(file, root);
  return tildePath(file, home);
}

export function changeLines(changes: Change[], target: InstallTarget, dryRun = false): string[] {
  const shown = new Map<string, Change["action"]>();
  for (const { path: file, action } of changes) {
    const name = shownPath(file, target);
    const line = WHOLE.exec(name)?.[1] ?? name;
    shown.set(line, (shown.get(line) ?? action) === action ? action : "update");
  }
  return [...shown]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, action]) => `  ${colors.dim(dryRun ? `would ${action}` : DONE[action])}  ${name}`);
}

const PACK_DONE = { add: "is new", update: "has changed", remove: "is no longer extended" };

/** What changed in each pack under `extends`: in words, then as a diff. */
export const packLines = (packs: CopyChange[]): string[] =>
  packs.flatMap(({ source, action, revision, added, changed, removed, settings, diff }) => {
    const lists = { "new rules": added, "changed rules": changed, "removed rules": removed, settings };
    const painted = (line: string) =>
      line[0] === "+" ? colors.green(line) : line[0] === "-" ? colors.red(line) : line;
    return [
      printable(`The pack ${source}${revision ? ` (${revision})` : ""} ${PACK_DONE[action]}.`),
      ...Object.entries(lists).flatMap(([title, names]) =>
        names.length > 0 ? printable(`  ${title}: ${names.join(", ")}`) : [],
      ),
      ...diff.map((line) => `    ${painted(printable(line))}`),
    ];
  });

export const findingText = ({ problem, fix, minor }: Diagnosis): string =>
  `${minor ? MARKS.note : MARKS.bad} ${indented(`${problem}\n${fix}`).trimStart()}`;

export const titleOf = (name: string): string => findClient(name)?.title ?? name;

export const stepLines = (steps: string[]): string[] =>
  steps.length > 0
    ? [colors.bold("Only you can do these, and the hooks do not run until you have:"), ...steps.map(indented)]
    : [];

/** A finding as `--json` prints it. Scripts rely on the key `mend` for its fix. */
export const findingJson = ({ fix, ...finding }: Diagnosis): object => ({ ...finding, mend: fix });
