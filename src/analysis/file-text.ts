import { type Call, callsBefore, parentsOf } from "../core/call.ts";
import type { Workspace } from "../core/workspace.ts";
import { readStart } from "../lib/read.ts";

/** How much of a script, a file of SQL or a secret file is read. */
export const MAX_FILE_BYTES = 256 * 1024;

/**
 * The start of a local file's text as a call will find it, after what its line writes there first. A write whose text
 * is not known, such as `sed -i`, is taken to leave the text as it was. A binary file has none.
 */
export function textAt(file: string, call: Call, workspace: Workspace): string | undefined {
  const parents = parentsOf(call);
  const writes = callsBefore(call)
    .filter((earlier) => !earlier.remote && !parents.includes(earlier))
    .flatMap(({ files }) => files.filter(({ access }) => access === "write"));
  let [current, appended] = [file, ""];
  for (const { path, edit, partialText, keepsContent, source } of writes.reverse()) {
    if (path !== current) continue;
    const text = edit && "content" in edit ? edit.content : partialText;
    if (text !== undefined && !keepsContent) return text + appended;
    appended = (text ?? "") + appended;
    current = source ?? current;
  }
  const start = workspace.kindOf(current) === "file" ? readStart(current, MAX_FILE_BYTES) : "";
  return start.includes("\0") ? undefined : start + appended || undefined;
}
