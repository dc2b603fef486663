import type { Edit, Replacement } from "../core/action.ts";

/** The text after one replacement, or undefined when it does not hold the old text exactly. */
export function replaceIn(text: string, { from, to, all }: Replacement): string | undefined {
  if (!text.includes(from)) return undefined;
  return all && from !== "" ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

/** The text after an edit, or undefined when only the file can tell, as when the client matched loosely. */
export function applyEdit(edit: Edit, before: string): string | undefined {
  if (edit.kind === "write") return edit.content;
  if (edit.kind !== "replace") return undefined;
  return edit.replacements.reduce<string | undefined>(
    (text, replacement) => (text === undefined ? undefined : replaceIn(text, replacement)),
    before,
  );
}

/** A text that a past edit could have been made to. Against today's text, which may hold the edit, it would add nothing. */
export function revertEdit(edit: Edit, today: string | undefined): string | undefined {
  if (edit.kind === "write") return undefined;
  if (edit.kind !== "replace") return today;
  return edit.replacements.reduceRight((text, { from, to }) => {
    const reverted = to === "" ? undefined : replaceIn(text, { from: to, to: from });
    return reverted ?? (text.includes(from) ? text : `${text}\n${from}`);
  }, today ?? "");
}

/** The texts that an edit puts into its file, as far as the edit itself tells. */
export function addedTexts(edit: Edit): string[] {
  switch (edit.kind) {
    case "write":
    case "append":
      return [edit.content];
    case "replace":
      return edit.replacements.map(({ to }) => to);
    case "cell":
      return [edit.source];
    case "done":
      return [edit.after ?? ""];
    case "delete":
      return [];
  }
}
