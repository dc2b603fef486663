import path from "node:path";
import type { Call } from "../core/call.ts";
import type { Workspace } from "../core/workspace.ts";
import { memoize } from "../lib/memoize.ts";
import { withLf } from "../lib/text-file.ts";
import { committedText } from "../workspace/git/blobs.ts";
import { findGitRepo } from "../workspace/git/locate.ts";
import { isWithin } from "../workspace/paths.ts";
import { inProject, tempFolderOf } from "../workspace/places.ts";
import { MAX_FILE_BYTES, textAt } from "./file-text.ts";

const DEPENDENCY = /[\\/](?:node_modules|\.?venv|vendor)[\\/]|[\\/]bin[\\/]activate$/;
const SYSTEM = /^\/(?:usr|s?bin|opt|etc|nix|snap|dev|proc|Applications|Library|System|home\/linuxbrew)\//;

/** Installed software and the user's start-up files are in no commit, but they are not new work either. */
function isInstalled(file: string, workspace: Workspace): boolean {
  if (inProject(file, workspace)) return DEPENDENCY.test(`/${path.relative(workspace.root, file)}`);
  const { home } = workspace;
  if (isWithin(file, home))
    return (
      /^(?:\.|(?:mini|ana)conda|miniforge|google-cloud-sdk)/.test(path.relative(home, file)) || DEPENDENCY.test(file)
    );
  return DEPENDENCY.test(file) || (SYSTEM.test(file) && tempFolderOf(file, workspace) === undefined);
}

/** Gives the text of a script that nobody has reviewed: it is new, or differs from the commit. */
export function newScripts(workspace: Workspace): (file: string, call: Call) => string | undefined {
  const committed = memoize((file) => {
    const isInGit = workspace.kindOf(file) === "file" && findGitRepo(path.dirname(file), workspace) !== undefined;
    const text = isInGit ? committedText(workspace.realPath(file), workspace) : undefined;
    return text && withLf(text);
  });
  return (file, call) => {
    const found = isInstalled(file, workspace) ? undefined : textAt(file, call, workspace);
    // A file this long is a program or an installer, and its start alone would not parse.
    if (found === undefined || Buffer.byteLength(found) >= MAX_FILE_BYTES) return undefined;
    const text = withLf(found);
    return text === committed(file) ? undefined : text;
  };
}
