import path from "node:path";
import { isKnown, UNKNOWN } from "../core/unknown.ts";

/** Whether `file` is `folder` or lies under it. Both are absolute and normal. */
export const isWithin = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** The path that globs are matched against and people are shown: relative inside the project, else absolute. */
export function projectPath(file: string, root: string): string {
  const start = root.endsWith(path.sep) ? root.length : root.length + 1;
  return (isWithin(file, root) ? file.slice(start) || "." : file).replaceAll(path.sep, "/");
}

/** The path from `~` if it lies in the home folder, else as it is. */
export const tildePath = (file: string, home: string): string =>
  isWithin(file, home) ? `~${file.slice(home.length)}` : file;

/** The path with a leading `~` replaced by the home folder. */
export const expandHome = (file: string, home: string): string =>
  file === "~" || file.startsWith("~/") ? home + file.slice(1) : file;

/** The absolute form of a path as a person or an agent wrote it: absolute, relative to `folder`, or from `~`. */
export const resolveUserPath = (file: string, folder: string, home: string): string =>
  path.resolve(folder, expandHome(file, home));

/** Whether a path starts with a drive letter. `C:Users` is what bash makes of an unquoted `C:\Users`. */
export const hasDrive = (word: string): boolean => /^(?:[a-zA-Z]:(?:[\\/]|$)|[C-Z]:\w)/.test(word);

/** The same place in the form that this system uses. Away from Windows, a drive lies where WSL mounts it. */
function hostPath(word: string): string {
  if (!hasDrive(word) && !/^(?:\\\\\w|[\\/]{2}(?:[?.][\\/]|wsl))/.test(word)) return word;
  return word
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/(?=[a-z]:)/i, "")
    .replace(/^\/\/wsl(?:\$|\.localhost)\/[^/]+\/?/i, "/")
    .replace(/^([a-z]):\/?/i, (_, drive) => `/mnt/${drive.toLowerCase()}/`);
}

/** The absolute form of a path in a command. What starts with an unknown part stays so. */
export function resolvePath(cwd: string, written: string): string {
  const word = hostPath(written);
  if (word.startsWith(UNKNOWN)) return word;
  if (path.isAbsolute(word) ? isKnown(word) : isKnown(cwd) && isKnown(word)) return path.resolve(cwd, word);
  const joined = path.posix.normalize(word.startsWith("/") ? word : `${cwd}/${word}`).replace(/(?<=.)\/$/, "");
  // A `..` has cancelled an unknown part, which may have been more than one folder.
  return isKnown(joined) ? `${UNKNOWN}/${path.posix.basename(joined)}` : joined;
}

/** As `resolvePath`, but always absolute: a word that starts with an unknown part is put under the disk's root. */
export const resolveIn = (folder: string, word: string): string =>
  path.resolve(word.startsWith(UNKNOWN) ? path.sep : folder, word);
