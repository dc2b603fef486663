import { type Call, callsBefore, parentsOf } from "../core/call.ts";
import type { Workspace } from "../core/workspace.ts";
import { readStart } from "../workspace/read-start.ts";

/** How much of a script or a file of SQL is read. */
export const MAX_FILE_BYTES = 256 * 1024;
/** Keeps a line of thousands of calls from taking quadratic time. */
const MAX_STEPS_BACK = 500;

/**
 * The start of a local file's text as a call will find it, after what its line writes there first. A write whose text
 * is not known, such as `sed -i`, is taken to leave the text as it was.
 */
export function textAt(file: string, call: Call, workspace: Workspace): string | undefined {
  const parents = parentsOf(call);
  const writes = callsBefore(call, MAX_STEPS_BACK)
    .filter((earlier) => !earlier.remote && !parents.includes(earlier))
    .flatMap(({ files }) => files.filter(({ access }) => access === "write"));
  let [current, appended] = [file, ""];
  for (const { path, edit, source } of writes.reverse()) {
    if (path !== current) continue;
    if (edit?.kind === "write") return edit.content + appended;
    if (edit?.kind === "append") appended = edit.content + appended;
    current = source ?? current;
  }
  return workspace.kindOf(current) === "file" ? readStart(current, MAX_FILE_BYTES) + appended : appended || undefined;
}
