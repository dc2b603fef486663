import { spawnSync } from "node:child_process";
import { UserError } from "../../model/errors.ts";
import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";
import { hasExpired, MANIFEST, type Manifest, SAVE_REFS, storeOf, timeOf } from "./format.ts";

export interface Save extends Manifest {
  id: string;
  ref: string;
  time: number;
}

/** Runs git for `undo`, where a failure is the user's to hear about. */
export function mustRun(git: GitRepo, args: string[], { env }: Repo, input = ""): Buffer {
  const options = { cwd: git.top, env, input, maxBuffer: 1 << 30 };
  const { status, signal, stdout, stderr, error } = spawnSync("git", [...git.options, ...args], options);
  if (status === 0) return stdout;
  const cause = stderr?.toString().trim() || error?.message || `it ended with ${signal ?? status}`;
  throw new UserError(
    `\`git ${args[0]}\` failed in ${git.top}: ${cause}\nNo save was removed. Mend that, then try again.`,
  );
}

/** The repository's saves, newest first. */
export function listSaves(git: GitRepo, repo: Repo, now: number = Date.now()): Save[] {
  const lines = mustRun(storeOf(git), ["for-each-ref", "--format=%(refname) %(tree)", SAVE_REFS], repo).toString();
  const refs = [...lines.matchAll(/^(\S+) (\w+)$/gm)]
    .map(([, ref = "", tree = ""]) => ({ ref, tree, time: timeOf(ref) }))
    .filter(({ ref, time }) => time > 0 && !hasExpired(ref, now))
    .sort((a, b) => a.time - b.time);
  // A save is named by its content, so that two hooks that saved one call are listed once.
  const saves = [...new Map(refs.map((each) => [each.tree, each])).values()].sort((a, b) => b.time - a.time);
  const manifests = readObjects(
    git,
    saves.map(({ tree }) => `${tree}:${MANIFEST}`),
    repo,
  );
  return saves.flatMap(({ ref, tree, time }, index) => {
    const manifest = manifests[index];
    return manifest ? { ...parseManifest(manifest, ref), id: tree.slice(0, 7), ref, time } : [];
  });
}

function parseManifest(content: Buffer, ref: string): Manifest {
  const manifest = JSON.parse(content.toString()) as Manifest;
  if (manifest.version === 1) return manifest;
  throw new UserError(`${ref} was saved by a newer rulesmith. Update rulesmith, then try again.`);
}

/** The bytes that a save holds, by their path in it. */
export function readContents(git: GitRepo, { ref }: Save, repo: Repo): Map<string, Buffer | undefined> {
  const listing = mustRun(storeOf(git), ["ls-tree", "-r", "-z", "--full-tree", ref], repo).toString();
  const entries = [...listing.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g)];
  const contents = readObjects(
    git,
    entries.map(([, id = ""]) => id),
    repo,
  );
  return new Map(entries.map(([, , file = ""], index) => [file, contents[index]]));
}

function readObjects(git: GitRepo, names: string[], repo: Repo): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = mustRun(storeOf(git), ["cat-file", "--batch"], repo, `${names.join("\n")}\n`);
  let position = 0;
  return names.map(() => {
    const start = output.indexOf("\n", position) + 1;
    const size = / blob (\d+)\n/.exec(output.toString("utf8", position, start))?.[1];
    position = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, position - 1);
  });
}
