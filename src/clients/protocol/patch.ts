import type { Action, Replacement } from "../../core/action.ts";
import { PayloadError } from "./payload.ts";
import type { ActionBuilder } from "./tools.ts";

interface Section {
  verb: string;
  file: string;
  lines: string[];
}

const HEADER = /^\*\*\* (Add|Delete|Update) File:\s*(.+)$/;
const MOVE = /^\*\*\* Move to:\s*(.+)$/;

/** What an `apply_patch` text would do to each of its files. Codex, Copilot and opencode share the format. */
export function patchActions(patch: string, make: ActionBuilder): Action[] {
  return sectionsOf(patch).flatMap(({ verb, file, lines }) => {
    if (verb === "Delete") return make.change(file, { kind: "delete" });
    if (verb === "Add") return make.change(file, { kind: "write", content: addedText(file, lines) });

    const movedTo = MOVE.exec(lines[0]?.trim() ?? "")?.[1];
    const target = movedTo ?? file;
    const hunks = hunksOf(file, movedTo ? lines.slice(1) : lines);
    // A hunk with no old lines has nothing to hold on to, and lands at the end.
    const appended = hunks.flatMap(({ from, to }) => (from === "" && to !== "" ? `${to}\n` : [])).join("");
    const replacements = hunks.filter(({ from }) => from !== "");
    return [
      ...(target === file ? [] : [make.change(file, { kind: "delete" })]),
      ...(appended && replacements.length === 0 ? [] : [make.change(target, { kind: "replace", replacements })]),
      ...(appended ? [make.change(target, { kind: "append", content: appended })] : []),
    ];
  });
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const current = sections.at(-1);
    // Clients forgive an indented marker, except where it reads as a line of context.
    const marker = current?.verb === "Update" && line.startsWith(" ") ? "" : line.trim();
    const [, verb, file] = HEADER.exec(marker) ?? [];
    if (verb && file) sections.push({ verb, file, lines: [] });
    else if (marker === "*** End Patch") sections.push({ verb: "End", file: "", lines: [] });
    else current?.lines.push(line);
  }
  const files = sections.filter(({ verb }) => verb !== "End");
  if (files.length === 0)
    throw new PayloadError("its patch has no `*** Add File:`, `Update File:` or `Delete File:` line");
  return files;
}

const strayLine = (file: string): PayloadError =>
  new PayloadError(`its patch for ${file} has a line that lacks its leading mark`);

function addedText(file: string, lines: string[]): string {
  const marked = lines.filter((line) => line.trim() !== "");
  if (!marked.every((line) => line.startsWith("+"))) throw strayLine(file);
  return marked.map((line) => `${line.slice(1)}\n`).join("");
}

function hunksOf(file: string, lines: string[]): Replacement[] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith("@@") || line.trimEnd() === "*** End of File") hunks.push([]);
    else if (/^([ +-]|$)/.test(line)) hunks.at(-1)?.push(line);
    else throw strayLine(file);
  }
  const without = (mark: string, hunk: string[]): string =>
    hunk.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join("\n");
  return hunks.map((hunk) => ({ from: without("+", hunk), to: without("-", hunk) }));
}
