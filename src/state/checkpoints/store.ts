import fs from "node:fs";
import path from "node:path";
import type { Env, Workspace } from "../../core/workspace.ts";
import { writeCache } from "../../lib/cache.ts";
import { namesIn, statOf } from "../../lib/file-names.ts";
import { shortHash } from "../../lib/hash.ts";
import { readJson } from "../../lib/read.ts";
import { userStateDir } from "../../lib/user-folders.ts";
import { replaceAtomically } from "../../lib/write.ts";
import { runGit } from "../../workspace/git/run.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";

/** Listing or storing a large tree takes longer than the questions that rules put to git. */
const TIMEOUT_MS = 10_000;

/** These outrank the user's own settings, so that none changes the bytes, hides a change or runs a program. */
const config = (ignoreCase: boolean): string => `[core]
repositoryFormatVersion = 0
fileMode = ${process.platform !== "win32"}
ignoreCase = ${ignoreCase}
protectNTFS = ${process.platform === "win32"}
symlinks = true
longPaths = true
precomposeUnicode = false
autocrlf = false
safecrlf = false
ignoreStat = false
trustctime = true
checkStat = default
splitIndex = false
untrackedCache = false
sparseCheckout = false
sharedRepository = 0600
hooksPath = /dev/null
compression = 1
[index]
version = 2
[gc]
auto = 500
packRefs = false
writeCommitGraph = false
[repack]
writeBitmaps = false
`;
const ATTRIBUTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";

/** The folder of all projects' stores. Its name holds the version of their format. */
const storesFolder = (env: Env): string => path.join(userStateDir(env), "checkpoints-v1");

/** A git that started the client may have left variables that point at its own repository. */
const withoutGitPointers = (env: Env): Env =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^GIT_(?!EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))/i.test(name)),
  );

/** A folder keeps this when it is moved or renamed. */
function identityOf(folder: string): string | undefined {
  const stats = statOf(folder);
  return stats?.birthtimeMs ? `${stats.dev} ${stats.ino} ${stats.birthtimeMs}` : undefined;
}

/**
 * One project's checkpoints: a git directory of its own, outside the project, so that nothing done to the project or its
 * repository harms them. It takes no lock. Each file in it is appended to, or is written whole and then renamed.
 */
export class Store {
  readonly dir: string;
  /** The project's main work tree. */
  readonly top: string;
  readonly env: Env;

  constructor(top: string, { env }: Pick<Workspace, "env">) {
    this.top = top;
    this.env = withoutGitPointers(env);
    this.dir = path.join(storesFolder(env), `${path.basename(top).slice(0, 40)}-${shortHash(top)}`);
  }

  path(...names: string[]): string {
    return path.join(this.dir, ...names);
  }

  /** Whether there is a store. One that the project left behind when it was moved is taken over. */
  find(): boolean {
    if (fs.existsSync(this.path("HEAD"))) return true;
    const identity = identityOf(this.top);
    const former = namesIn(path.dirname(this.dir))
      .map((name) => path.join(path.dirname(this.dir), name))
      .find((dir) => {
        const owner = readJson<{ top: string; identity: string }>(path.join(dir, "project.json"));
        return identity && owner?.identity === identity && owner.top !== this.top && !fs.existsSync(owner.top ?? "");
      });
    if (!former) return false;
    fs.renameSync(former, this.dir);
    writeCache(this.path("project.json"), JSON.stringify({ top: this.top, identity }));
    return true;
  }

  ensure(): void {
    if (this.find()) return;
    fs.mkdirSync(path.dirname(this.dir), { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(path.dirname(this.dir), ".gitignore"), "*\n", { mode: 0o600 });
    const files = {
      "project.json": JSON.stringify({ top: this.top, identity: identityOf(this.top) }),
      config: config(fs.existsSync(this.top.toUpperCase()) && fs.existsSync(this.top.toLowerCase())),
      "info/attributes": ATTRIBUTES,
      HEAD: "ref: refs/heads/none\n",
    };
    try {
      replaceAtomically(this.dir, (draft) => {
        for (const name of ["info", "objects", "refs", "notes", "cache", "timeline"])
          fs.mkdirSync(path.join(draft, name), { recursive: true, mode: 0o700 });
        for (const [name, text] of Object.entries(files))
          fs.writeFileSync(path.join(draft, name), text, { mode: 0o600 });
      });
    } catch (error) {
      // Another hook may have made it meanwhile.
      if (!fs.existsSync(this.path("HEAD"))) throw error;
    }
  }

  /** Runs git on the store. With `top`, it sees that folder as its work tree. */
  git(args: string[], { top, index, input }: { top?: string; index?: string; input?: string | Buffer } = {}): Buffer {
    const env = { ...this.env, GIT_DIR: this.dir, GIT_WORK_TREE: top, GIT_INDEX_FILE: index };
    return runGit(top ?? this.dir, args, { env, input, timeoutMs: TIMEOUT_MS });
  }

  /** A path as it is stored: relative in the project, so that it still holds after a move. */
  relative(file: string): string {
    return isWithin(file, this.top) ? projectPath(file, this.top) : file;
  }

  absolute(name: string): string {
    return path.resolve(this.top, name);
  }

  /** Keeps a small JSON value, under a name that its content decides. */
  writeNote(value: object): string {
    const text = JSON.stringify(value);
    const file = this.path("notes", shortHash(text));
    // A note that is used again must look new, or expiry could remove it before the timeline names it.
    if (statOf(file)?.size) fs.utimesSync(file, new Date(), new Date());
    else writeWhole(file, text);
    return path.basename(file);
  }

  readNote<Value>(id: string): Value {
    return JSON.parse(fs.readFileSync(this.path("notes", id), "utf8"));
  }

  /** What the last checkpoint saw of one part. It saves work, and may be missing. */
  readCache<Value>(part: string): Value | undefined {
    return readJson<Value>(this.path("cache", shortHash(part))) as Value | undefined;
  }

  writeCache(part: string, value: object): void {
    writeWhole(this.path("cache", shortHash(part)), JSON.stringify(value));
  }
}

/** Unlike `replaceAtomically`, this does not search the folder for old drafts, as the folder may be large. */
export function writeWhole(file: string, content: string | Buffer): void {
  const draft = path.join(path.dirname(file), `tmp_obj_${randomId()}`);
  try {
    fs.writeFileSync(draft, content, { mode: 0o600 });
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

export const randomId = (): string => shortHash(`${process.pid} ${Math.random()}`);
