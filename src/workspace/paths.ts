import path from "node:path";
import { isKnown, UNKNOWN } from "../core/unknown.ts";
import type { Workspace } from "../core/workspace.ts";

const IS_WINDOWS = process.platform === "win32";

/** Windows ignores case, and its own calls give backslashes. */
const comparable = (file: string): string => (IS_WINDOWS ? file.replaceAll("\\", "/").toLowerCase() : file);

/** Whether `file` is `folder` or lies under it. Both are absolute and normal. */
export function isWithin(file: string, folder: string): boolean {
  const [inner, outer] = [comparable(file), comparable(folder)];
  return inner === outer || inner.startsWith(outer.endsWith("/") ? outer : `${outer}/`);
}

/** The path that globs are matched against and people are shown: relative inside the project, else absolute. */
export function projectPath(file: string, root: string): string {
  const start = root.endsWith("/") ? root.length : root.length + 1;
  return isWithin(file, root) ? file.slice(start) || "." : file;
}

/** The path from `~` if it lies in the home folder, else as it is. */
export const tildePath = (file: string, home: string): string =>
  isWithin(file, home) ? `~${file.slice(home.length)}` : file;

/** The path with a leading `~` replaced by the home folder. */
export const expandHome = (file: string, home: string): string =>
  file === "~" || file.startsWith("~/") || (IS_WINDOWS && file.startsWith("~\\")) ? home + file.slice(1) : file;

/** The absolute form of a path as a person or an agent wrote it: absolute, relative to `folder`, or from `~`. */
export const resolveUserPath = (file: string, folder: string, home: string): string =>
  path.resolve(folder, hostPath(expandHome(file, home)));

/** Whether a path starts with a drive letter. `C:Users` is what bash makes of an unquoted `C:\Users`. */
export const hasDrive = (word: string): boolean => /^(?:[a-zA-Z]:(?:[\\/]|$)|[C-Z]:\w)/.test(word);

/** A Windows path in this system's form. Away from Windows, a drive lies where WSL mounts it: `C:\a` is `/mnt/c/a`. */
function hostPath(word: string): string {
  if (IS_WINDOWS) return word.replaceAll("\\", "/").replace(/^([a-z]:)\/?/i, "$1/");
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
  // Git Bash has the devices too, on no drive.
  if (word.startsWith(UNKNOWN) || (IS_WINDOWS && word.startsWith("/dev/"))) return word;
  const isAbsolute = path.isAbsolute(word);
  if (isKnown(word) && (isAbsolute || isKnown(cwd))) return path.resolve(cwd, word);
  const whole = isAbsolute ? path.resolve(word) : path.posix.normalize(`${cwd}/${word}`).replace(/(?<=.)\/$/, "");
  // A `..` has cancelled an unknown part, which may have been more than one folder.
  return isKnown(whole) ? `${UNKNOWN}/${path.posix.basename(whole)}` : whole;
}

/** As `resolvePath`, but always absolute: a word that starts with an unknown part is put under the disk's root. */
export const resolveIn = (folder: string, word: string): string =>
  path.resolve(word.startsWith(UNKNOWN) ? "/" : folder, hostPath(word));

/** The path with the links above it resolved. If it is a link itself, it stays one. */
export const inRealFolder = (file: string, { realPath }: Workspace): string =>
  path.join(realPath(path.dirname(file)), path.basename(file));

/** Linux shows its own state as files, which are nobody's work. Reading one, such as /proc/kmsg, may never end. */
export const isKernelFile = (file: string): boolean => ["/proc", "/sys"].some((folder) => isWithin(file, folder));

/** `folder`, then each folder above it. */
export function* foldersUp(folder: string): Generator<string> {
  for (let each = folder; ; each = path.dirname(each)) {
    yield each;
    if (each === path.dirname(each)) return;
  }
}
