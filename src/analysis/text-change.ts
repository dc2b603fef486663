import type { Edit, Replacement } from "../core/action.ts";
import type { TextChange } from "../core/rule.ts";
import type { Workspace } from "../core/workspace.ts";
import { parseJson } from "../lib/read.ts";
import { withLf, withoutBom } from "../lib/text-file.ts";
import { committedText } from "../workspace/git/blobs.ts";
import { replaceIn } from "./edit.ts";

type Texts = Omit<TextChange, "path">;

interface Cell {
  id?: string;
  source?: string | string[];
}

function cellsOf(notebook: string): Cell[] | undefined {
  const cells = parseJson<{ cells?: unknown }>(notebook)?.cells;
  return Array.isArray(cells) ? cells : undefined;
}

const sourceOf = (cell: Cell | undefined): string => [cell?.source ?? []].flat().join("");

/** Rules are about a notebook's code, not its outputs or the JSON that holds it. */
const notebookCode = (notebook: string): string => cellsOf(notebook)?.map(sourceOf).join("\n") ?? notebook;

function replaced({ before, after }: Texts, { from, to, all }: Replacement): Texts {
  if (from === "") return { before, after: after === "" ? to : `${after}\n${to}` };
  const text = replaceIn(after, { from, to, all }) ?? replaceIn(withLf(after), { from: withLf(from), to, all });
  if (text !== undefined) return { before, after: text };
  // Clients match loosely, past indents and curly quotes. Wherever it lands, this is what the edit trades.
  return { before: `${before}\n${from}`, after: `${after}\n${to}` };
}

function textsOf(path: string, edit: Edit, workspace: Workspace): Texts {
  if (edit.kind === "done") {
    return {
      before: edit.before ?? committedText(path, workspace) ?? "",
      after: edit.after ?? workspace.readText(path) ?? "",
    };
  }
  const before = workspace.readText(path) ?? "";
  switch (edit.kind) {
    case "write":
      return { before, after: edit.content };
    case "append":
      return { before, after: before + edit.content };
    case "replace":
      return edit.replacements.reduce(replaced, { before, after: before });
    case "delete":
      return { before, after: "" };
    case "cell": {
      const cells = edit.mode === "insert" || !edit.cellId ? [] : (cellsOf(before) ?? []);
      const cell = cells.find((each) => each?.id === edit.cellId) ?? cells[Number(edit.cellId?.replace("cell-", ""))];
      return { before: sourceOf(cell), after: edit.mode === "delete" ? "" : edit.source };
    }
  }
}

/** A file's text before and after an edit. For an edit of a notebook's cell, it is that cell's text. */
export function textChange(path: string, edit: Edit, workspace: Workspace): TextChange {
  const { before, after } = textsOf(path, edit, workspace);
  const plain = (text: string) => withoutBom(path.endsWith(".ipynb") ? notebookCode(text) : text);
  return { path, before: plain(before), after: plain(after) };
}
