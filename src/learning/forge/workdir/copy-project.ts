import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../../lib/errors.ts";
import { isFileOrLink } from "../../../lib/file-names.ts";
import { unique } from "../../../lib/list.ts";
import { memoize } from "../../../lib/memoize.ts";
import { outsideGitHook, runGit, unlessRefused } from "../../../workspace/git/run.ts";
import { isWithin } from "../../../workspace/paths.ts";

const MAX_FILES = 200_000;
const MAX_BYTES = 2 * 1024 ** 3;
export const COPY_LIMITS = `${MAX_FILES} files or ${MAX_BYTES / 1024 ** 3} GB`;
export const isTooMuchToCopy = (files: number, bytes: number): boolean => files > MAX_FILES || bytes > MAX_BYTES;

const AUTHOR = ["-c", "user.name=rulesmith", "-c", "user.email=rulesmith@localhost"];

const git = (cwd: string, ...args: string[]): string =>
  runGit(cwd, args, { env: outsideGitHook(process.env) }).toString();

/** Tracked and unignored files. A project without git borrows `emptyRepo`, so that git can read its ignore files. */
function unignoredFiles(root: string, emptyRepo: string): string[] {
  const isRepository = unlessRefused(() => git(root, "rev-parse", "--git-dir")) !== undefined;
  const borrowed = isRepository ? [] : [`--git-dir=${path.join(emptyRepo, ".git")}`, "--work-tree=."];
  const listed = git(root, ...borrowed, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  return unique(listed.split("\0").filter(Boolean)).map((file) => file.replace(/\/$/, ""));
}

/** The files and links to copy, with those of inner repositories. They are measured before any is copied. */
function listProject(root: string, emptyRepo: string, left: string[]): { file: string; isLink: boolean }[] {
  const leftOut = left.map((file) => path.resolve(root, file));
  const queue = unignoredFiles(root, emptyRepo);
  const listed = [];
  let bytes = 0;
  for (const file of queue) {
    const from = path.join(root, file);
    const stats = !leftOut.some((each) => isWithin(from, each)) && fs.lstatSync(from, { throwIfNoEntry: false });
    if (!stats) continue;
    bytes += stats.size;
    if (isFileOrLink(stats)) listed.push({ file, isLink: stats.isSymbolicLink() });
    else if (fs.existsSync(path.join(from, ".git"))) {
      for (const inner of unignoredFiles(from, emptyRepo)) queue.push(`${file}/${inner}`);
    }
    if (isTooMuchToCopy(listed.length, bytes)) {
      throw new UserError(
        `The project has more than ${COPY_LIMITS} to copy. List what the task does not need in .gitignore.`,
      );
    }
  }
  return listed;
}

/** Starts a repository in the empty folder `target` that holds the project's files, except those at or under `left`. */
export function copyProject(root: string, target: string, left: string[]): void {
  git(target, "init", "--quiet", "--template=", "--initial-branch=forge");
  const makeFolder = memoize((folder) => fs.mkdirSync(folder, { recursive: true }));
  for (const { file, isLink } of listProject(root, target, left)) {
    const [from, to] = [path.join(root, file), path.join(target, file)];
    makeFolder(path.dirname(to));
    if (isLink) fs.symlinkSync(linkTarget(from, root), to, linkType(from));
    else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  }
}

/** Windows lets anyone make a junction to a folder, but not a link. Other systems ignore the type. */
const linkType = (link: string): "junction" | "file" =>
  fs.existsSync(link) && fs.statSync(link).isDirectory() ? "junction" : "file";

/** A link into the project must lead into the copy, or a write through it would reach the person's own tree. */
function linkTarget(link: string, root: string): string {
  const written = fs.readlinkSync(link);
  const target = path.resolve(path.dirname(link), written);
  return isWithin(target, root) ? path.relative(path.dirname(link), target) || "." : written;
}

/** Commits the copy. The project's own history stays behind, since it holds the checker and the sealed cases. */
export function commitCopy(target: string): void {
  // A workdir's files keep only their sizes and times, so git is told to compare no more, or it would hash them all
  // again.
  fs.appendFileSync(path.join(target, ".git/config"), "[core]\n\tcheckStat = minimal\n\ttrustctime = false\n");
  // Counting every file as big streams them all into one pack, which is far quicker to write and to copy.
  git(target, "-c", "core.bigFileThreshold=1", "-c", "core.compression=1", "-c", "core.safecrlf=false", "add", "--all");
  const quiet = ["-c", "core.hooksPath=/dev/null", "-c", "commit.gpgsign=false", "-c", "maintenance.auto=false"];
  git(target, ...AUTHOR, ...quiet, "commit", "--quiet", "--allow-empty", "--message=Start");
}
