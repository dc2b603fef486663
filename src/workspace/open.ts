import fs from "node:fs";
import path from "node:path";
import { isKnown } from "../core/unknown.ts";
import type { Env, Workspace } from "../core/workspace.ts";
import { memoize } from "../lib/memoize.ts";
import { readText } from "../lib/read.ts";
import { homeOf } from "../lib/user-folders.ts";
import { findRoot } from "./root.ts";
import { runGit } from "./run-git.ts";

export interface WorkspaceOptions {
  env?: Env;
  hookSettings?: string[];
  branch?: string;
}

/** No disk has a longer one, so there are no links in it to follow. */
const LONGEST_PATH = 4096;

/** The facts of the project that `start` lies in. They are remembered, so open it again after a change. */
export function openWorkspace(
  start: string,
  { env = process.env, hookSettings = [], branch }: WorkspaceOptions = {},
): Workspace {
  const realPath: Workspace["realPath"] = memoize(
    // Asking first whether it exists is far cheaper than the error.
    (file) => (kindOf(file) && attempt(() => fs.realpathSync.native(file))) ?? underRealParent(file),
  );
  const underRealParent = (file: string): string =>
    file.length > LONGEST_PATH || file === path.dirname(file)
      ? file
      : path.join(realPath(path.dirname(file)), path.basename(file));
  const typeOf = memoize(typeOnDisk);
  const kindOf: Workspace["kindOf"] = (file) => {
    const type = typeOf(file);
    return type === "special" ? "file" : type;
  };
  const git = memoize((key) => {
    const [cwd = "", ...args] = JSON.parse(key) as string[];
    return kindOf(cwd) === "folder" ? runGit(args, { cwd, env }) : undefined;
  });
  return {
    root: findRoot(start),
    home: homeOf(env),
    env,
    hookSettings,
    branch,
    kindOf,
    realPath,
    // A pipe or a device would block the read, or never end it.
    readText: memoize((file) => attempt(() => (typeOf(file) === "file" ? readText(file) : undefined))),
    list: memoize((folder) => attempt(() => fs.readdirSync(folder)) ?? []),
    git: (cwd, args) => git(JSON.stringify([cwd, ...args])),
  };
}

function typeOnDisk(file: string): "file" | "folder" | "special" | undefined {
  const stats = isKnown(file) ? attempt(() => fs.statSync(file, { throwIfNoEntry: false })) : undefined;
  return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "special");
}

/** A path that cannot be reached is no different, for a rule, from one that is not there. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
