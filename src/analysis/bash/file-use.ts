import type { FileUse } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { hasWildcard } from "../../lib/glob/wildcard.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { ANY_DEPTH } from "./find.ts";
import type { Stream } from "./frame.ts";

const NOT_A_FILE = /^\/dev\/(null|std(out|err)|tty|fd\/\d+)$/;

/** The use of the path that a word names. */
export function fileUse(access: FileUse["access"], cwd: string, word: string, more?: Partial<FileUse>): FileUse {
  const path = resolvePath(cwd, word);
  const searched = access === "delete" && !more?.keepsContent ? path.indexOf(ANY_DEPTH) : -1;
  if (searched < 0) return { access, path, ...(hasWildcard(path) && { glob: true }), ...more };
  // Deleting what a search finds reaches all through its folder, whichever program does it.
  const name = path.slice(searched + ANY_DEPTH.length + 1);
  const filter = name ? { filtered: true, ...(isKnown(name) && !name.includes("/") && { names: [name] }) } : {};
  return fileUse(access, cwd, path.slice(0, searched) || "/", {
    ...more,
    recursive: true,
    throughLink: true,
    ...filter,
  });
}

/** The write of a stream to a path, with its text where that is known. */
export function writeOf(cwd: string, word: string, append: boolean, stream?: Stream): FileUse[] {
  if (NOT_A_FILE.test(word)) return [];
  const content = stream && !stream.patterns && isKnown(stream.text) ? stream.text : undefined;
  const partial = stream && !stream.patterns && stream.text !== UNKNOWN ? { partialText: stream.text } : {};
  const edit = content === undefined ? partial : { edit: { kind: append ? "append" : "write", content } as const };
  return [fileUse("write", cwd, word, { ...edit, ...(append && { keepsContent: true }) })];
}
