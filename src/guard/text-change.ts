import type { Edit } from "../model/action.ts";
import type { Repo } from "../model/repo.ts";
import type { TextChange } from "../model/rule.ts";

/** A file's text before and after an edit. */
export function textChange(path: string, edit: Edit, repo: Repo): TextChange {
  const before = repo.readText(path) ?? "";
  return { path, before, after: edit.kind === "write" ? edit.content : before };
}
