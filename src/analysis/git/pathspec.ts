import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { isWithin, resolveIn } from "../../workspace/paths.ts";

export const WHOLE_TREE = ":/";

export interface Pathspec {
  /** Absolute. */
  path: string;
  glob: boolean;
  excludes: boolean;
}

/** The pathspecs that a call names, on its line or through `--pathspec-from-file`. */
export function pathspecsOf(
  call: Call,
  workspace: Workspace,
  named: readonly string[] = call.operands,
): readonly string[] {
  const file = call.values("--pathspec-from-file").at(-1);
  if (file === undefined) return named;
  const text = file === "-" ? call.stdin : workspace.readText(resolveIn(call.cwd, file));
  return text?.split(call.has("--pathspec-file-nul") ? "\0" : /\r?\n/).filter(Boolean) ?? [UNKNOWN];
}

/** Reads git's magic prefixes, such as `:/`, `:!` and `:(top,exclude)`. */
export function readPathspec(text: string, { call, repo, workspace }: GitState): Pathspec {
  const [, long = "", short = "", rest = text] = /^:(?:\(([^)]*)\)|([/!^]*):?)(.*)/s.exec(text) ?? [];
  const magic = long.split(",");
  const fromTop = magic.includes("top") || short.includes("/");
  return {
    path: resolveIn(fromTop ? (repo?.top ?? workspace.root) : call.cwd, rest),
    glob: /[*?[]/.test(rest) && !magic.includes("literal"),
    excludes: magic.includes("exclude") || /[!^]/.test(short),
  };
}

/** Whether the pathspecs reach everything. In a subfolder, `.` is a named path like any other. */
export function coversWholeTree(pathspecs: readonly string[], state: GitState): boolean {
  const { call, repo, workspace } = state;
  const included = pathspecs.map((text) => readPathspec(text, state)).filter(({ excludes }) => !excludes);
  const folders = included.map((each) => each.path.replace(/(\/\*+)+$/, "") || path.sep);
  if (pathspecs.length > 0 && included.length === 0) folders.push(call.cwd);
  // A folder that cannot be seen may well be a top.
  const top = repo && workspace.kindOf(call.cwd) ? repo.top : workspace.realPath(call.cwd);
  return folders.some((folder) => isWithin(top, workspace.realPath(folder)));
}

/** Whether a file lies under a pathspec or matches it. As in git, `*` crosses folders. */
export function matchesPathspec(file: string, { path: pattern, glob }: Pathspec, workspace: Workspace): boolean {
  if (!isKnown(pattern)) return false;
  const real = workspace.realPath(pattern);
  if (isWithin(file, real)) return true;
  return glob && [real, `${real}/*`].some((each) => wildcard(each)(file));
}
