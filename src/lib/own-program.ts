import fs from "node:fs";
import path from "node:path";

/**
 * How to name a program that rulesmith starts for itself, such as git. Windows looks for a bare name in the working
 * folder first, where a project could keep a `git.exe` of its own, so there it is looked up on the PATH alone.
 */
export function ownProgram(name: string): string {
  if (process.platform !== "win32") return name;
  const file = `${name}.exe`;
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(path.delimiter).filter(path.isAbsolute);
  // A program that is not on the PATH is looked for beside Node, and so fails to start as any missing one does.
  const folder = folders.find((each) => fs.existsSync(path.join(each, file))) ?? path.dirname(process.execPath);
  return path.join(folder, file);
}
