// What the source gets for `node:path`, by way of the build. On Windows, every path that comes out has one form, such
// as `C:/Users/dev`, which Windows and git both accept. So no other code needs to know of backslashes or of Git Bash.
import os from "node:os";
import nodePath, { type PlatformPath } from "node:path";

const { win32 } = nodePath;

/** Forward slashes, a capital drive letter, and no `\\?\` in front. */
const tidy = (file: string): string =>
  file
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/(?:UNC(?=\/)|(?=[a-z]:))/i, (prefix) => (/unc/i.test(prefix) ? "/" : ""))
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());

/** The drives as Git Bash, Cygwin, WSL and file URLs write them, and Git Bash's `/tmp`. */
const fromPosix = (file: string, tempFolder: () => string): string =>
  file.replace(/^(?:\/mnt|\/cygdrive)?\/([a-z])(?::|%3A)?(?:\/|$)/i, "$1:/").replace(/^\/tmp(?=\/|$)/, tempFolder);

export const windowsPath = (tempFolder: () => string): PlatformPath => ({
  ...win32,
  sep: "/",
  resolve: (...parts) => tidy(win32.resolve(...parts.map((part) => fromPosix(part, tempFolder)))),
  join: (...parts) => tidy(win32.join(...parts)),
  normalize: (file) => tidy(win32.normalize(file)),
  dirname: (file) => tidy(win32.dirname(file)),
  relative: (from, to) => tidy(win32.relative(from, to)),
});

export default process.platform === "win32" ? windowsPath(() => os.tmpdir()) : nodePath;
