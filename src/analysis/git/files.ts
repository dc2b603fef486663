import path from "node:path";
import type { Call, FileUse } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Workspace } from "../../core/workspace.ts";
import { resolveIn } from "../../workspace/paths.ts";
import { restoredBy } from "./checkout.ts";
import { ignoredInTheWay } from "./incoming.ts";
import { coversWholeTree, pathspecsOf, readPathspec } from "./pathspec.ts";

const SUMMARIES = "--stat --numstat --shortstat --dirstat --summary --compact-summary --raw".split(" ");
const NAMES_ONLY = ["--name-only", "--name-status", "--quiet", "--no-patch"];

const BRINGS_COMMITS = ["switch", "merge", "pull", "rebase", "cherry-pick", "reset"];

/** The named files that a git call writes, deletes or prints, and the ignored ones that it overwrites. */
export function gitFileUses(call: Call): FileUse[] {
  if (call.program !== "git" || call.has("--help")) return [];
  if (BRINGS_COMMITS.includes(call.subcommand ?? "")) return ignoredInTheWay(call.git);
  if (call.operands.length === 0 && !call.has("--pathspec-from-file", "-L")) return [];
  switch (call.subcommand) {
    case "checkout":
    case "restore":
      return restored(call.git);
    case "rm":
      return call.has("--cached", "--dry-run") ? [] : uses("delete", pathspecsOf(call, call.git.workspace), call.git);
    case "mv":
      return call.has("--dry-run") ? [] : moved(call, call.git.workspace);
    case "diff":
    case "show":
    case "log":
      return printsContent(call) ? printed(call.git, 0, call.values("-L")) : [];
    case "cat-file":
      return call.has("-e", "-s", "-t") ? [] : printed(call.git);
    case "annotate":
    case "blame":
      return printed(call.git);
    case "grep":
      if (call.has("--quiet", "--count", "--files-with-matches", "--files-without-match")) return [];
      return printed(call.git, call.has("-e", "-f") ? 0 : 1);
    default:
      return [];
  }
}

function restored(state: GitState): FileUse[] {
  const { repo, workspace } = state;
  const { pathspecs, source } = restoredBy(state) ?? {};
  if (!pathspecs) return state.call.subcommand === "checkout" ? ignoredInTheWay(state) : [];
  if (coversWholeTree(pathspecs, state)) return [];
  return uses("write", pathspecs, state).flatMap((use) => {
    if (!use.recursive || !repo) return use;
    // In a folder, only the files that differ are written.
    const diff = ["diff", "-z", "--name-only", "--no-renames", "--no-relative", ...(source ? [source] : [])];
    const files = workspace.tryGit(repo, [...diff, "--", `:(literal)${use.path}`]);
    return files?.map((file): FileUse => ({ access: "write", path: path.join(repo.top, file) })) ?? use;
  });
}

function uses(access: FileUse["access"], pathspecs: readonly string[], state: GitState): FileUse[] {
  return pathspecs
    .map((text) => readPathspec(text, state))
    .filter(({ excludes }) => !excludes)
    .map(({ path, glob }) => {
      const recursive = access !== "read" && state.workspace.kindOf(path) === "folder";
      // Under a folder git touches only what it tracks, and the git pack looks after the changes to that.
      return { access, path, glob, recursive, keepsContent: recursive };
    });
}

function moved({ cwd, operands }: Call, workspace: Workspace): FileUse[] {
  const sources = operands.map((word) => resolveIn(cwd, word));
  const target = sources.pop() ?? cwd;
  const intoFolder = sources.length > 1 || workspace.kindOf(target) === "folder" || operands.at(-1)?.endsWith("/");
  return sources.flatMap((source): FileUse[] => [
    { access: "delete", path: source, keepsContent: true, recursive: workspace.kindOf(source) === "folder" },
    { access: "write", path: intoFolder ? path.join(target, path.basename(source)) : target, source },
  ]);
}

function printsContent(call: Call): boolean {
  if (call.subcommand === "show" && call.operands.some((word) => /^[^:]*:[^(!^/]/.test(word))) return true;
  if (call.has(...NAMES_ONLY)) return false;
  return call.has("--patch", "--unified", "-L") || (call.subcommand !== "log" && !call.has(...SUMMARIES));
}

/** An operand is a `commit:path`, a path, or a commit, which does no harm when it is taken for a path. */
function printed(state: GitState, firstOperand = 0, lineRanges: string[] = []): FileUse[] {
  const { operands, dashes } = state.call;
  const pathspecs = operands.flatMap((word, index) => {
    if (index < firstOperand) return [];
    if (index >= (dashes ?? operands.length) || /^:[(!^/]/.test(word)) return word;
    const file = /^(?::\d|[^:]*):(.*)/s.exec(word)?.[1];
    if (file !== undefined) return /^\.\.?\//.test(file) ? file : `:/${file}`;
    return dashes === undefined && !/[^./]\.\.|[~^]/.test(word) ? word : [];
  });
  return uses("read", [...pathspecs, ...lineRanges.map((range) => range.replace(/^.*:/, ""))], state);
}
