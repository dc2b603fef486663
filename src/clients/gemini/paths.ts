import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "../../workspace/open.ts";
import { filesUnder } from "../../workspace/walk.ts";
import type { ActionBuilder } from "../protocol/tools.ts";

function decoded(file: string): string {
  try {
    return file.startsWith("file://") ? fileURLToPath(file) : decodeURIComponent(file);
  } catch {
    // Gemini too keeps a name with a stray `%` as it is.
    return file;
  }
}

/** The file that Gemini takes a path for. It drops a leading `@` that names nothing, and decodes `file://` and `%xx`. */
export function geminiPath(written: string, make: ActionBuilder): string {
  const file = written.replaceAll("\0", "");
  const [first = ""] = file.split(/[\\/]/);
  const isMention = file.startsWith("@") && !fs.existsSync(make.absolute(first));
  return make.absolute(decoded(isMention ? file.replace(/^@[\\/]*/, "") : file));
}

/** The files that `replace` may change. Given a relative path that does not exist, it searches for one that ends so. */
export function replacedPaths(written: string, make: ActionBuilder): string[] {
  const file = geminiPath(written, make);
  if (path.isAbsolute(written) || fs.existsSync(file)) return [file];
  const start = make.absolute(".");
  const ending = path.sep + path.relative(start, file);
  const found = [...filesUnder(start, openWorkspace(start, { env: {} }))].filter((each) => each.endsWith(ending));
  return found.length > 0 ? found : [file];
}
