import type { Restored } from "../features/undo/restore.ts";
import type { Summary } from "../features/undo/summary.ts";
import { changedNames, type Work } from "../features/undo/work.ts";
import { clip, counted, firstFew, printable } from "../lib/text.ts";
import { projectPath } from "../workspace/paths.ts";
import { colors } from "./output.ts";
import { localTime } from "./verdict-text.ts";

export const MAX_LISTED = 20;
const MAX_NAMED = 5;

const brief = (text: string): string => clip(printable(text), 100);

const named = (label: string, names: string[]): string[] =>
  names.length > 0 ? [`${label}: ${firstFew(names.map(brief), MAX_NAMED)}`] : [];

/** `total` counts those that only `--all` lists too. */
export function listText(summaries: Summary[], most: number, total: number): string {
  if (total === 0) return "There is no saved work in this project.";
  const shown = summaries.slice(0, most);
  const entries = shown.flatMap((summary) => [
    `${colors.bold(summary.id)}  ${localTime(summary.time)}  ${brief(summary.commands.join("; ")) || colors.dim("(between calls)")}`,
    ...(["worktrees", "files", "branches", "tags", "stashes", "unsaved"] as const).flatMap((kind) =>
      named(`         ${kind}`, summary[kind]),
    ),
  ]);
  return [
    ...(shown.length > 0 ? entries : ["No call has removed or replaced work."]),
    ...(total > shown.length
      ? [`--all lists ${counted(total - shown.length, "more change")}, such as small edits.`]
      : []),
    ...(shown.length > 0
      ? ["", "Take one back with `rulesmith undo <id>` or `rulesmith undo last`. Add --diff to look first."]
      : []),
  ].join("\n");
}

export function restoredText(restored: Restored, top: string): string {
  const { files, removed, newer, kept, branches, tags, stashes, heads, unsaved, failures, displaced } = restored;
  const paths = (all: string[]) => all.map((file) => projectPath(file, top));
  const gone = new Set(removed);
  const lines = [
    ...named("Restored files", paths(files.filter((file) => !gone.has(file)))),
    ...named("Removed new files", paths(removed)),
    ...named("Later edits were saved, and then replaced, in", paths(newer)),
    ...named("Kept new files that were edited later, or may be the only copy", paths(kept)),
    ...named("Restored branches", branches),
    ...named("Restored tags", tags),
    ...named("Restored to the stash", stashes),
    ...named("Restored HEAD in", paths(heads)),
    ...named("Not restored, since they were never saved", paths(unsaved)),
    ...failures.map((failure) => `Not restored in ${printable(failure)}`),
    ...(displaced ? [`To take this back, run \`rulesmith undo ${displaced}\`.`] : []),
  ];
  return lines.join("\n") || "That work is already in place. Nothing was changed.";
}

/** A file's text must not be able to steer the terminal. */
export function diffText(diff: string, { refs }: Work): string {
  const patch = diff.trimEnd().replace(/[^\P{Cc}\n\t\r]/gu, "\ufffd");
  const lines = [
    ...(patch ? [patch] : []),
    ...named("It would also put back", [...refs.values()].flatMap(changedNames)),
  ];
  return lines.join("\n") || "No file would change.";
}
