import path from "node:path";
import type { Call, FileUse } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";
import { isWithin } from "../../workspace/paths.ts";
import { visibleNames } from "../../workspace/walk.ts";
import { ignoreTest } from "./ignored.lazy.ts";
import { matchesPathspec, pathspecsOf, readPathspec, WHOLE_TREE } from "./pathspec.ts";

/** The files that `git add` would stage, among those that are `wanted`. Paths are absolute. Undefined when git fails. */
export function predictAdd(state: GitState, wanted: (file: string) => boolean): string[] | undefined {
  const { call, workspace } = state;
  const named = pathspecsOf(call, workspace);
  const pathspecs = named.length === 0 && call.has("--all", "--update") ? [WHOLE_TREE] : named.filter(isKnown);
  const specs = pathspecs.map((text) => readPathspec(text, state));
  const included = specs.filter(({ excludes }) => !excludes);
  const reaches = (file: string) =>
    (included.length === 0 || included.some((spec) => matchesPathspec(file, spec, workspace))) &&
    !specs.some((spec) => spec.excludes && matchesPathspec(file, spec, workspace));

  const changes = fileChanges(state);
  const isPlain = (file: string) => !wanted(file) && workspace.kindOf(file) !== "folder" && !changes.written.has(file);
  // The usual call names a few ordinary files, and needs no git.
  if (!state.repo || specs.every((spec) => !spec.glob && !spec.excludes && isPlain(spec.path))) return [];

  const { repo } = state;
  const untracked = !call.has("--update", "--patch", "--renormalize");
  const ignores = call.has("--force")
    ? []
    : [...(changes.dropsIgnores ? [] : ["--exclude-standard"]), ...changes.ignored.map((each) => `--exclude=${each}`)];
  const list = ["ls-files", "-z", "--full-name", "--modified", ...(untracked ? ["--others", ...ignores] : [])];
  let ignoresFile: ((file: string) => boolean) | undefined;
  const isIgnored = (file: string) => {
    ignoresFile ??= ignoreTest(state, repo, changes.ignored, changes.dropsIgnores);
    return !call.has("--force") && ignoresFile(file);
  };
  const isLetGo = (file: string) =>
    unstagingsOf(file, state).some(({ subcommand }) => subcommand === "rm") && (!untracked || isIgnored(file));

  const askGit = () =>
    workspace.kindOf(call.cwd) ? workspace.tryGit(repo, [...list, "--", ...pathspecs], call.cwd) : [];
  // In `git init && git add -A` there is no repository to ask yet, and every file is new.
  const newFiles = () => (untracked ? unignoredFiles(repo.top, isIgnored, workspace).filter(reaches) : []);
  const listed = workspace.kindOf(repo.gitDir) ? askGit() : newFiles();
  if (!listed) return undefined;
  const onDisk = listed
    .map((file) => path.resolve(repo.top, file))
    .filter((file) => wanted(file) && workspace.kindOf(file) === "file" && !changes.isGone(file) && !isLetGo(file))
    .filter((file) => !changes.dropsIgnores || !isIgnored(file));
  const yetToBeWritten = [...changes.written].filter(
    (file) => untracked && isWithin(file, repo.top) && wanted(file) && reaches(file) && !isIgnored(file),
  );
  return unique([...onDisk, ...yetToBeWritten]);
}

/** Like git, it follows no link and enters no other repository. */
function unignoredFiles(folder: string, isIgnored: (file: string) => boolean, workspace: Workspace): string[] {
  return visibleNames(folder, workspace)
    .map((name) => path.join(folder, name))
    .filter((file) => !isIgnored(file))
    .flatMap((file) => {
      if (workspace.kindOf(file) !== "folder") return file;
      const enters = workspace.realPath(file) === file && !workspace.kindOf(path.join(file, ".git"));
      return enters ? unignoredFiles(file, isIgnored, workspace) : [];
    });
}

/** The earlier calls on the line that take a file out of the index, or its changes. */
export function unstagingsOf(file: string, state: GitState): Call[] {
  const { workspace } = state;
  return state.all("unstage", state.tree).filter((call) => {
    if (call.has("--soft", "--dry-run")) return false;
    if (call.subcommand === "reset" && call.operands.every((word) => /^(HEAD|@)([~^]\d*)*$/.test(word))) return true;
    return call.operands.some((text) => matchesPathspec(file, readPathspec(text, call.git), workspace));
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
  const { repo, workspace } = state;
  const written = new Set<string>();
  const deleted: FileUse[] = [];
  const ignored: string[] = [];
  let dropsIgnores = false;
  const ignoreFiles = repo ? [path.join(repo.top, ".gitignore"), path.join(repo.commonDir, "info", "exclude")] : [];
  const takes = (use: FileUse, file: string) =>
    matchesPathspec(file, { path: use.path, glob: use.glob === true, excludes: false }, workspace);

  for (const use of state.all("fileChange", "").flatMap(({ files }) => files)) {
    if (use.access === "delete" && !use.filtered) {
      deleted.push(use);
      dropsIgnores ||= workspace.realPath(use.path) === ignoreFiles[0];
      for (const file of written) if (takes(use, file)) written.delete(file);
    } else if (use.access === "write" && isKnown(use.path) && !use.glob) {
      const file = workspace.realPath(use.path);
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
