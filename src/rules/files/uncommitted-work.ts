import path from "node:path";
import { actor, pathInWords } from "../../analysis/wording.ts";
import type { FileUse } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { targetOf } from "./target.ts";

/** The paths that would go. For a search by name, only the uncommitted ones that it would find. */
function pathsOf({ path: target, names, glob }: FileUse, workspace: Workspace): string[] {
  if (!names || glob) return [target.replaceAll(UNKNOWN, "*")];
  if (workspace.kindOf(target) !== "folder" || !findGitRepo(target, workspace)) return [];
  const tests = names.map((name) => wildcard(name, { ignoreCase: true }));
  const lists = [
    ["ls-files", "-z", "--modified", "--others", "--exclude-standard"],
    ["diff", "-z", "--cached", "--name-only", "--relative"],
  ];
  return lists
    .flatMap((args) => workspace.git(target, args))
    .filter((file) => [path.basename(target), ...file.split("/")].some((name) => tests.some((fits) => fits(name))))
    .map((file) => path.join(target, file));
}

export const uncommittedWork = defineRule({
  id: "files/uncommitted-work",
  summary:
    "A recursive deletion in the project may take uncommitted work. Guard saves it for `rulesmith undo`, and asks if it cannot.",
  instead: "Commit what matters first, or delete less at a time.",
  examples: {
    saves: ["rm -rf src", "find . -name '*.txt' -delete"],
    passes: ["rm -rf node_modules", "rm -rf dist", "find . -type d -empty -delete"],
  },
  checkFile: (use, { workspace }, call) => {
    // A pattern's matches come one by one.
    if (use.matches || targetOf(use, workspace) !== "project") return "pass";
    if (call?.program === "find" && use.filtered && call.args.includes("-empty")) return "pass";
    const paths = pathsOf(use, workspace);
    if (paths.length === 0) return "pass";
    const reason = `${actor(call)} would delete uncommitted work in ${pathInWords(use.path, workspace)}`;
    return { verdict: "ask", reason, loss: { kind: "files", paths } };
  },
});
