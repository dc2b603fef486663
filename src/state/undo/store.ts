import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { readBlobs } from "../../workspace/git/blobs.ts";
import { runGit } from "../../workspace/git/run.ts";
import { hasExpired, MANIFEST, type Manifest, SAVE_REFS, storeOf, timeOf } from "./format.ts";

export interface Save extends Manifest {
  id: string;
  ref: string;
  time: number;
}

/** The repository's saves, newest first. */
export function listSaves(git: GitRepo, workspace: Workspace, now: number = Date.now()): Save[] {
  const lines = runGit(storeOf(git), ["for-each-ref", "--format=%(refname) %(tree)", SAVE_REFS], workspace).toString();
  const refs = [...lines.matchAll(/^(\S+) (\w+)$/gm)]
    .map(([, ref = "", tree = ""]) => ({ ref, tree, time: timeOf(ref) }))
    .filter(({ ref, time }) => time > 0 && !hasExpired(ref, now))
    .sort((a, b) => a.time - b.time);
  // A save is named by its content, so that two hooks that saved one call are listed once.
  const saves = [...new Map(refs.map((each) => [each.tree, each])).values()].sort((a, b) => b.time - a.time);
  const manifests = readBlobs(
    storeOf(git),
    saves.map(({ tree }) => `${tree}:${MANIFEST}`),
    workspace,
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
export function readContents(git: GitRepo, { ref }: Save, workspace: Workspace): Map<string, Buffer | undefined> {
  const listing = runGit(storeOf(git), ["ls-tree", "-r", "-z", "--full-tree", ref], workspace).toString();
  const entries = [...listing.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g)];
  const contents = readBlobs(
    storeOf(git),
    entries.map(([, id = ""]) => id),
    workspace,
  );
  return new Map(entries.map(([, , file = ""], index) => [file, contents[index]]));
}
