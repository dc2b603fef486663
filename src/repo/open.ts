import fs from "node:fs";
import path from "node:path";
import { readText } from "../disk/read.ts";
import { homeOf } from "../disk/user-folders.ts";
import { remembered } from "../model/remembered.ts";
import type { Env, Repo } from "../model/repo.ts";
import { isKnown } from "../model/unknown.ts";
import { findRoot } from "./root.ts";
import { runGit } from "./run-git.ts";

export interface RepoOptions {
  env?: Env;
  hookSettings?: string[];
  branch?: string;
}

/** No disk has a longer one, so there are no links in it to follow. */
const LONGEST_PATH = 4096;

/** The facts of the project that `start` lies in. They are remembered, so open it again after a change. */
export function openRepo(start: string, { env = process.env, hookSettings = [], branch }: RepoOptions = {}): Repo {
  const realPath: Repo["realPath"] = remembered(
    // Asking first whether it exists is far cheaper than the error.
    (file) => (kindOf(file) && attempt(() => fs.realpathSync.native(file))) ?? underRealParent(file),
  );
  const underRealParent = (file: string): string =>
    file.length > LONGEST_PATH || file === path.dirname(file)
      ? file
      : path.join(realPath(path.dirname(file)), path.basename(file));
  const typeOf = remembered(typeOnDisk);
  const kindOf: Repo["kindOf"] = (file) => {
    const type = typeOf(file);
    return type === "special" ? "file" : type;
  };
  const git = remembered((key) => {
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
    readText: remembered((file) => attempt(() => (typeOf(file) === "file" ? readText(file) : undefined))),
    list: remembered((folder) => attempt(() => fs.readdirSync(folder)) ?? []),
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
