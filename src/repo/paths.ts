import path from "node:path";

/** Whether `file` is `folder` or lies under it. Both are absolute and normal. */
export const isWithin = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** The path that globs are matched against and people are shown: relative inside the project, else absolute. */
export const projectPath = (file: string, root: string): string =>
  (isWithin(file, root) ? path.relative(root, file) || "." : file).replaceAll(path.sep, "/");

/** The path from `~` if it lies in the home folder, else as it is. */
export const tildePath = (file: string, home: string): string =>
  isWithin(file, home) ? `~${file.slice(home.length)}` : file;
