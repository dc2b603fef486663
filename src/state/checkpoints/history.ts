import fs from "node:fs";
import path from "node:path";
import { isSecret } from "../../analysis/secret-files.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import { namesIn, sizeOf, statOf } from "../../lib/file-names.ts";
import { shortHash } from "../../lib/hash.ts";
import { GIT_TIMEOUT_MS, runGit } from "../../workspace/git/run.ts";
import { randomId, type Store } from "./store.ts";

// A deleted branch must outlive `git gc --prune=now`, and the repository itself, so its objects are copied into packs.
// Each pack in a folder builds on the earlier ones, and a new folder stands alone, so that the old one can expire.

const MAX_PACKS = 100;
/** Of a larger repository, only what its remotes' main branches lack is copied. */
const MAX_WHOLE_BYTES = 50 << 20;
const MAX_COMMITS = 5000;

/** What has been copied of one repository. */
export interface CopiedHistory {
  folder: string;
  packs: number;
  tips: string[];
  blobs: string[];
}

const prefixOf = (store: Store, commonDir: string): string => shortHash(store.relative(commonDir));

/** Git reads a quoted path whatever characters it holds. */
const asAlternates = (folders: string[]): string => folders.map((each) => JSON.stringify(each)).join(path.delimiter);

export function keepHistory(
  store: Store,
  git: GitRepo,
  { tips, staged }: { tips: string[]; staged: Map<string, string> },
  last: CopiedHistory | undefined,
  context: Context,
): { history: CopiedHistory; bytes: number } {
  const goesOn = last && last.packs < MAX_PACKS && statOf(store.path("history", last.folder));
  const from = goesOn
    ? last
    : { folder: `${prefixOf(store, git.commonDir)}-${randomId()}`, packs: 0, tips: [], blobs: [] };
  const objects = path.join(git.commonDir, "objects");
  const run = (args: string[], lines: string[], env = {}) =>
    runGit(git, args, {
      env: { ...store.env, GIT_NO_LAZY_FETCH: "1", ...env },
      input: lines.map((line) => `${line}\n`).join(""),
      timeoutMs: GIT_TIMEOUT_MS,
    }).toString();

  const [oldTips, oldBlobs] = [new Set(from.tips), new Set(from.blobs)];
  const wanted = [...staged].filter(([blob]) => !oldBlobs.has(blob)).map(([blob, name]) => `${blob} ${name}`);
  const newTips = tips.filter((tip) => !oldTips.has(tip));
  const isLarge = sizeOf(path.join(objects, "pack")) > MAX_WHOLE_BYTES;
  const elsewhere = isLarge ? ["--not", ...["HEAD", "mai[n]", "maste[r]"].map((name) => `--remotes=*/${name}`)] : [];
  const list = ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", `--max-count=${MAX_COMMITS}`];
  const input = [...newTips, ...from.tips.map((tip) => `^${tip}`)];
  const listed = newTips.length > 0 ? run([...list, "--stdin", ...elsewhere], input).split("\n") : [];
  const lines = [...listed, ...wanted].filter((line) => {
    const name = /^\w+ (.+)/.exec(line)?.[1];
    return line && !line.includes("\n") && !(name && isSecret(path.join(git.top, name), context));
  });

  const folder = store.path("history", from.folder);
  const packs = path.join(folder, "pack");
  fs.mkdirSync(packs, { recursive: true, mode: 0o700 });
  const before = sizeOf(packs);
  // With the store as git's object folder, not even a failed run leaves a file in the user's repository.
  const env = { GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: asAlternates([objects]) };
  const pack = ["-c", "core.sharedRepository=0600", "pack-objects", "--quiet", "--window=0", path.join(packs, "pack")];
  if (lines.length > 0) run(pack, lines, env);
  const history = {
    folder: from.folder,
    packs: from.packs + Math.min(lines.length, 1),
    tips,
    blobs: [...staged.keys()],
  };
  return { history, bytes: last ? sizeOf(packs) - before : 0 };
}

/** Copies back into a repository what it lacks of these objects. It throws unless all that they need is there. */
export function bringBackObjects(store: Store, git: GitRepo, ids: string[]): void {
  if (ids.length === 0) return;
  const folders = namesIn(store.path("history")).filter((name) => name.startsWith(prefixOf(store, git.commonDir)));
  const alternates = asAlternates(folders.map((name) => store.path("history", name)));
  const run = (args: string[], input: string | Buffer, env = {}) =>
    runGit(git, args, { env: { ...store.env, ...env }, input });
  const withStore = { GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates };
  const list = ["rev-list", "--objects", "--no-object-names", "--stdin", "--not", "--all"];
  const needed = run(list, `${ids.join("\n")}\n`, withStore);
  const missing = run(["cat-file", "--batch-check"], needed)
    .toString()
    .match(/^\w+(?= missing$)/gm);
  if (missing)
    run(["index-pack", "--stdin"], run(["pack-objects", "--quiet", "--stdout"], `${missing.join("\n")}\n`, withStore));
}
