import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { readBlobs } from "../../workspace/git/blobs.ts";
import { subfolderIn } from "../../workspace/git/locate.ts";
import { runGit } from "../../workspace/git/run.ts";

/** A file that a diff adds, changes or moves. */
export interface DiffEntry {
  /** Absolute. */
  path: string;
  isNew: boolean;
  movedFrom?: string;
  /** The file's blob ids. A new file has no `before`, and text that is only in the work tree has no `after`. */
  before?: string;
  after?: string;
}

export interface Checkout {
  git: GitRepo;
  workspace: Workspace;
}

/** A scan that cannot see the diff must not pass, so a failure is an error, in git's own words. */
const gitText = ({ git, workspace }: Checkout, args: string[]): string => runGit(git, args, workspace).toString();

export const resolveCommit = ({ git, workspace }: Checkout, ref: string): string | undefined =>
  workspace.tryGit(git, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`])?.[0];

/** HEAD, or an empty tree before the first commit. */
export const headOrEmptyTree = (checkout: Checkout): string =>
  resolveCommit(checkout, "HEAD") ?? gitText(checkout, ["hash-object", "-t", "tree", "--stdin"]).trim();

/** Where this branch left `ref`. */
export function forkPoint(checkout: Checkout, ref: string): string {
  const commit = resolveCommit(checkout, ref);
  const base = commit && checkout.workspace.tryGit(checkout.git, ["merge-base", commit, "HEAD"])?.[0];
  if (base) return base;
  const cause = commit ? `HEAD shares no history with \`${ref}\` here` : `Git knows no commit \`${ref}\``;
  throw new UserError(`${cause}. Fetch it with its history; on GitHub, give actions/checkout \`fetch-depth: 0\`.`, 2);
}

/** The project may be one folder of the repository. */
const projectPrefix = ({ git, workspace }: Checkout): string => subfolderIn(git, workspace);
const projectPathspec = (checkout: Checkout): string => `:(literal)${projectPrefix(checkout) || "."}`;
const absolute = (name: string, checkout: Checkout): string =>
  path.join(checkout.workspace.root, name.slice(projectPrefix(checkout).length));
const blob = (id: string | undefined): string | undefined => (/^0+$/.test(id ?? "0") ? undefined : id);

/** How the index, or else the work tree, differs from a commit. Links, submodules and deletions add no text. */
export function diffEntries(checkout: Checkout, base: string, staged: boolean): DiffEntry[] {
  const options = [
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames",
    "--diff-filter=AMRT",
    ...(staged ? ["--cached"] : []),
  ];
  const fields = gitText(checkout, ["diff", ...options, base, "--", projectPathspec(checkout)])
    .split("\0")
    .reverse();
  const entries: DiffEntry[] = [];
  for (let record = fields.pop(); record; record = fields.pop()) {
    const [oldMode = "", mode = "", before, after, status = ""] = record.slice(1).split(" ");
    const movedFrom = status.startsWith("R") ? absolute(fields.pop() ?? "", checkout) : undefined;
    const file = absolute(fields.pop() ?? "", checkout);
    if (!mode.startsWith("100")) continue;
    const wasFile = oldMode.startsWith("100");
    entries.push({
      path: file,
      isNew: !wasFile,
      movedFrom,
      before: wasFile ? blob(before) : undefined,
      after: blob(after),
    });
  }
  return entries;
}

export const untrackedEntries = (checkout: Checkout): DiffEntry[] =>
  gitText(checkout, ["ls-files", "-z", "--others", "--exclude-standard", "--", projectPathspec(checkout)])
    .split("\0")
    .filter((name) => name !== "" && !name.endsWith("/"))
    .map((name) => ({ path: absolute(name, checkout), isNew: true }));

export interface Touched {
  path: string;
  change: "added" | "modified" | "deleted";
}

/** Every path in a diff, links and deletions too. A move is a deletion and an addition. */
export function touchedFiles(checkout: Checkout, base: string, staged: boolean, untracked: DiffEntry[]): Touched[] {
  const options = ["--name-status", "-z", "--no-renames", "--no-relative", ...(staged ? ["--cached"] : [])];
  const records = gitText(checkout, ["diff", ...options, base, "--", projectPathspec(checkout)]).matchAll(
    /(.)\0([^\0]+)\0/g,
  );
  return [
    ...[...records].map(
      ([, status, name = ""]): Touched => ({
        path: absolute(name, checkout),
        change: status === "A" ? "added" : status === "D" ? "deleted" : "modified",
      }),
    ),
    ...untracked.map(({ path }): Touched => ({ path, change: "added" })),
  ];
}

/** The text of each blob, by its id. */
export function blobTexts({ git, workspace }: Checkout, ids: string[]): Map<string, string> {
  const blobs = readBlobs(git, ids, workspace);
  return new Map(
    ids.map((id, index) => {
      const text = blobs[index]?.toString();
      if (text === undefined) throw new UserError(`Git cannot find the object ${id}. Fetch the repository in full.`);
      return [id, text];
    }),
  );
}
