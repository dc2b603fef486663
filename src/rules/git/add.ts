import path from "node:path";
import { writeCache } from "../../disk/cache.ts";
import { userCacheDir } from "../../disk/user-folders.ts";
import type { Call, FileUse } from "../../model/call.ts";
import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";
import { isKnown } from "../../model/unknown.ts";
import { queryGit } from "../../repo/git/query.ts";
import { isWithin } from "../../repo/paths.ts";
import { stateAt } from "./line/index.ts";
import type { GitState } from "./line/state.ts";
import { matchesPathspec, pathspecsOf, readPathspec, WHOLE_TREE } from "./pathspec.ts";

/** The files that `git add` would stage, among those that are `wanted`. Paths are absolute. Undefined when git fails. */
export function predictAdd(state: GitState, wanted: (file: string) => boolean): string[] | undefined {
  const { call, repo } = state;
  const named = pathspecsOf(call, repo);
  const pathspecs = named.length === 0 && call.has("--all", "--update") ? [WHOLE_TREE] : named.filter(isKnown);
  const specs = pathspecs.map((text) => readPathspec(text, state));
  const included = specs.filter(({ excludes }) => !excludes);
  const reaches = (file: string) =>
    (included.length === 0 || included.some((spec) => matchesPathspec(file, spec, repo))) &&
    !specs.some((spec) => spec.excludes && matchesPathspec(file, spec, repo));

  const changes = fileChanges(state);
  const isPlain = (file: string) => !wanted(file) && repo.kindOf(file) !== "folder" && !changes.written.has(file);
  // The usual call names a few ordinary files, and needs no git.
  if (!state.git || specs.every((spec) => !spec.glob && !spec.excludes && isPlain(spec.path))) return [];

  const git = repo.kindOf(state.git.gitDir) ? state.git : asNewRepository(state.git, repo);
  const untracked = !call.has("--update", "--patch", "--renormalize");
  const ignores = call.has("--force")
    ? []
    : [...(changes.dropsIgnores ? [] : ["--exclude-standard"]), ...changes.ignored.map((each) => `--exclude=${each}`)];
  const list = ["ls-files", "-z", "--full-name", "--modified", ...(untracked ? ["--others", ...ignores] : [])];
  const isIgnored = (file: string) =>
    !call.has("--force") &&
    (changes.ignored.some((pattern) => matchesPathspec(file, ignoreAsPathspec(pattern, git), repo)) ||
      isIgnoredOnDisk(file, git, changes.dropsIgnores, repo));
  const isLetGo = (file: string) =>
    unstagingsOf(file, state).some(({ subcommand }) => subcommand === "rm") && (!untracked || isIgnored(file));

  const listed = repo.kindOf(call.cwd) ? queryGit(git, [...list, "--", ...pathspecs], repo, call.cwd) : [];
  if (!listed) return undefined;
  const onDisk = listed
    .map((file) => path.join(git.top, file))
    .filter((file) => wanted(file) && repo.kindOf(file) === "file" && !changes.isGone(file) && !isLetGo(file))
    .filter((file) => !changes.dropsIgnores || !isIgnored(file));
  const yetToBeWritten = [...changes.written].filter(
    (file) => untracked && isWithin(file, git.top) && wanted(file) && reaches(file) && !isIgnored(file),
  );
  return [...new Set([...onDisk, ...yetToBeWritten])];
}

function isIgnoredOnDisk(file: string, git: GitRepo, butByTop: boolean, repo: Repo): boolean {
  const ask = (...options: string[]) => queryGit(git, ["check-ignore", "--no-index", ...options, "--", file], repo);
  return ask() !== undefined && !(butByTop && ask("--verbose")?.[0]?.startsWith(".gitignore:"));
}

/** The earlier calls on the line that take a file out of the index, or its changes. */
export function unstagingsOf(file: string, state: GitState): Call[] {
  const { repo } = state;
  return state.all("unstage", state.tree).filter((call) => {
    if (call.has("--soft", "--dry-run")) return false;
    if (call.subcommand === "reset" && call.operands.every((word) => /^(HEAD|@)([~^]\d*)*$/.test(word))) return true;
    return call.operands.some((text) => matchesPathspec(file, readPathspec(text, stateAt(call, repo)), repo));
  });
}

/** What the earlier parts of the line do to files, and the patterns that they add to the top `.gitignore`. */
export function fileChanges(state: GitState): {
  written: Set<string>;
  ignored: string[];
  /** The top `.gitignore` is deleted or written afresh, so its patterns of today no longer hold. */
  dropsIgnores: boolean;
  isGone(file: string): boolean;
} {
  const { git, repo } = state;
  const written = new Set<string>();
  const deleted: FileUse[] = [];
  const ignored: string[] = [];
  let dropsIgnores = false;
  const ignoreFiles = git ? [path.join(git.top, ".gitignore"), path.join(git.commonDir, "info", "exclude")] : [];
  const takes = (use: FileUse, file: string) =>
    matchesPathspec(file, { path: use.path, glob: use.glob === true, excludes: false }, repo);

  for (const use of state.all("fileChange", "").flatMap(({ files }) => files)) {
    if (use.access === "delete" && !use.filtered) {
      deleted.push(use);
      dropsIgnores ||= repo.realPath(use.path) === ignoreFiles[0];
      for (const file of written) if (takes(use, file)) written.delete(file);
    } else if (use.access === "write" && isKnown(use.path) && !use.glob) {
      const file = repo.realPath(use.path);
      written.add(file);
      if (file === ignoreFiles[0])
        dropsIgnores = use.edit?.kind === "write" || (dropsIgnores && use.edit !== undefined);
      if (ignoreFiles.includes(file) && use.edit && "content" in use.edit) {
        ignored.push(...use.edit.content.split(/\r?\n/).filter((line) => /^[^#\s]/.test(line) && isKnown(line)));
      }
    }
  }
  return {
    written,
    ignored,
    dropsIgnores,
    isGone: (file) => !written.has(file) && deleted.some((use) => takes(use, file)),
  };
}

const ignoreAsPathspec = (pattern: string, { top }: GitRepo) => ({
  path: /\/./.test(pattern) ? path.join(top, pattern.replace(/^\*\*\//, "*")) : `${top}*/${pattern.replace(/\/$/, "")}`,
  glob: true,
  excludes: false,
});

/** For `git init && git add -A`: an empty repository in the cache lets git apply the folder's ignore files. */
function asNewRepository(git: GitRepo, repo: Repo): GitRepo {
  const gitDir = path.join(userCacheDir(repo.env), "empty.git");
  if (!repo.kindOf(path.join(gitDir, "HEAD"))) {
    for (const folder of ["objects", "refs"]) writeCache(path.join(gitDir, folder, ".keep"), "");
    writeCache(path.join(gitDir, "HEAD"), "ref: refs/heads/main\n");
  }
  return { ...git, options: ["--git-dir", gitDir, "--work-tree", git.top] };
}
