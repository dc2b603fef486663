import { predictAdd } from "../../analysis/git/add.ts";
import { filesInCommit, isGitCall } from "../../analysis/git/changes.ts";
import { matchesPathspec, pathspecsOf, readPathspec } from "../../analysis/git/pathspec.ts";
import { pathInWords } from "../../analysis/wording.ts";
import type { Call, FileUse } from "../../core/call.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Context, Outcome, Rule } from "../../core/rule.ts";
import { holds, isInFileSet } from "./conditions.ts";
import { fileInSet, type PathPattern } from "./files-used.ts";
import { applyUnless } from "./unless.ts";

const COVERS: Record<Exclude<PathPattern["access"], "stage">, FileUse["access"][]> = {
  write: ["write", "delete"],
  create: ["write"],
  modify: ["write", "delete"],
  delete: ["delete"],
  read: ["read", "copy"],
  any: ["read", "copy", "write", "delete"],
};
const VERBS: Record<FileUse["access"], string> = { read: "read", copy: "copied", write: "changed", delete: "removed" };

/** The files of the set that a git call would put in the index or in a commit. Taking one out is never stopped. */
function stagedBy(call: Call, pattern: PathPattern, { workspace, history }: Context): string[] {
  const wanted = (file: string): boolean => isInFileSet(pattern, file, workspace);
  const adds = isGitCall(call, "add", "stage");
  if (!adds && !isGitCall(call, "commit")) return [];
  if (history?.written) {
    const specs = pathspecsOf(call, workspace).map((text) => readPathspec(text, call.git));
    const named = specs.filter(({ glob }) => !glob).map(({ path }) => path);
    const isTaken = (file: string) =>
      call.has("--all") || specs.some((spec) => matchesPathspec(workspace.realPath(file), spec, workspace));
    return [...named, ...history.written.filter(isTaken)].filter(wanted);
  }
  if (adds) return predictAdd(call.git, wanted) ?? [];
  const { repo } = call.git;
  const isIndexed = (file: string) => repo && workspace.tryGit(repo, ["ls-files", "--", `:(literal)${file}`])?.length;
  return filesInCommit(call).filter((file) => wanted(file) && isIndexed(file));
}

export function pathRule(pattern: PathPattern, rule: UserRule): Partial<Rule> {
  function outcome(file: string, verb: string, context: Context, call: Call | undefined): Outcome {
    if (!holds(pattern, { call, file }, context)) return "pass";
    const name = pathInWords(file, context.workspace);
    const reason = `${name} would be ${verb}${rule.verdict === "warn" ? "" : ", against the policy"}`;
    return applyUnless(rule, { verdict: rule.verdict, what: `this use of ${name}`, reason, call, file }, context);
  }

  const { access } = pattern;
  if (access === "stage") {
    return {
      programs: ["git"],
      exceptBy: ["path"],
      check: (call, context) =>
        stagedBy(call, pattern, context).map((file) => {
          const found = outcome(file, "staged", context, call);
          return typeof found === "string" ? found : { ...found, path: file };
        }),
    };
  }
  return {
    checkFile(use, context, call) {
      const file = COVERS[access].includes(use.access) && fileInSet(pattern, use, context.workspace);
      return file ? outcome(file, access === "create" ? "created" : VERBS[use.access], context, call) : "pass";
    },
  };
}
