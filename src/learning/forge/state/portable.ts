import { homeOf } from "../../../lib/user-folders.ts";

const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const PROJECT = "{project}";

/** Replaces a folder's path with `name`, but not a longer name that merely starts with that path. */
function replaceFolder(text: string, folder: string, name: string): string {
  if (folder.length < 2) return text;
  return text.replace(new RegExp(`(?<![\\w.-])${escapeRegex(folder)}(?![\\w-])`, "g"), () => name);
}

/** A command as it is stored, so that it still runs once the project has moved. */
export const storedCommand = (command: string, root: string): string => replaceFolder(command, root, PROJECT);

export const runnableCommand = (command: string, root: string): string => command.replaceAll(PROJECT, () => root);

/** A text without this machine's paths: each of `folders` becomes `.`, and the home folder `~`. */
export function relativeText(text: string, folders: string[]): string {
  const local = folders.reduce((rest, folder) => replaceFolder(rest, folder, "."), text);
  return replaceFolder(local, homeOf(process.env), "~");
}

/** A stored command for a reader, with any absolute path cut to its last part. */
export const shownCommand = (command: string): string =>
  command.replaceAll(PROJECT, ".").replace(/(?<=^|[\s"'=])\/(?:[^\s"'/]+\/)+/g, "…/");
