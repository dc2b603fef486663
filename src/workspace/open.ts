import fs from "node:fs";
import path from "node:path";
import { isKnown } from "../core/unknown.ts";
import type { Env, Workspace } from "../core/workspace.ts";
import { ignoringCodes, NO_PERMISSION, NO_SUCH_FILE } from "../lib/errors.ts";
import { memoize } from "../lib/memoize.ts";
import { readText } from "../lib/read.ts";
import { homeOf } from "../lib/user-folders.ts";
import { GIT_TIMEOUT_MS, runGit, unlessRefused } from "./git/run.ts";
import { isKernelFile } from "./paths.ts";
import { findRoot } from "./root.ts";

export interface WorkspaceOptions {
  env?: Env;
  branch?: string;
}

/** No disk has a longer one, so there are no links in it to follow. */
const LONGEST_PATH = 4096;

/** The errors which say that no file has this path, or that none could. */
const ABSENT = [...NO_SUCH_FILE, "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"];
const OUT_OF_REACH = [...ABSENT, ...NO_PERMISSION];

/** The facts of the project that `start` lies in. They are remembered, so open it again after a change. */
export function openWorkspace(start: string, { env = process.env, branch }: WorkspaceOptions = {}): Workspace {
  const typeOf = memoize((file) => ignoringCodes(ABSENT, () => typeOnDisk(file)));
  const kindOf: Workspace["kindOf"] = memoize((file) => {
    const type = ignoringCodes(OUT_OF_REACH, () => typeOf(file));
    return type === "special" ? "file" : type;
  });
  const realPath: Workspace["realPath"] = memoize((file) => {
    // A path that starts with an unknown part ends up at ".", which must not mean the resident process's own folder.
    if (file === ".") return realPath(path.resolve(start));
    // Asking first whether it exists is far cheaper than the error.
    const real = ignoringCodes(OUT_OF_REACH, () => kindOf(file) && path.resolve(fs.realpathSync.native(file)));
    return real ?? underRealParent(file);
  });
  const underRealParent = (file: string): string =>
    file.length > LONGEST_PATH || file === path.dirname(file)
      ? file
      : path.join(realPath(path.dirname(file)), path.basename(file));
  return {
    root: findRoot(start),
    home: homeOf(env),
    env,
    branch,
    kindOf,
    realPath,
    // A pipe, a device or a file of the kernel would block the read, or never end it.
    readText: memoize((file) => (typeOf(file) === "file" && !isKernelFile(file) ? readText(file) : undefined)),
    list: memoize(
      (folder) => (typeOf(folder) === "folder" && ignoringCodes(ABSENT, () => fs.readdirSync(folder))) || [],
    ),
    git: rememberedGit(env),
    tryGit(...question) {
      return unlessRefused(() => this.git(...question));
    },
  };
}

/** A failure is remembered too, so that a git which hangs is waited for only once. */
function rememberedGit(env: Env): Workspace["git"] {
  const ask = memoize((key): string[] | Error => {
    const { at, args, cwd } = JSON.parse(key);
    try {
      const output = runGit(at, args, { env, cwd, timeoutMs: GIT_TIMEOUT_MS }).toString();
      return output.split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
    } catch (error) {
      return error as Error;
    }
  });
  return (at, args, cwd) => {
    const answer = ask(JSON.stringify({ at, args, cwd }));
    if (Array.isArray(answer)) return [...answer];
    throw answer;
  };
}

function typeOnDisk(file: string): "file" | "folder" | "special" | undefined {
  const stats = isKnown(file) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
  return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "special");
}
