import { fileChanges, predictAdd } from "../../analysis/git/add.ts";
import { pathspecsOf, readPathspec } from "../../analysis/git/pathspec.ts";
import { isSecret } from "../../analysis/secret-files.ts";
import { pathInWords } from "../../analysis/wording.ts";
import type { GitState } from "../../core/git-state.ts";
import { type Context, defineRule, type Outcome } from "../../core/rule.ts";
import { unique } from "../../lib/list.ts";
import { stagedCredentials } from "./staged-credentials.ts";
import { unanswered } from "./unanswered.ts";

export const stage = defineRule({
  id: "secrets/stage",
  summary:
    "Staging a secret file, or a new credential in any file, is one step from committing it to git's history for good.",
  instead: "Add it to .gitignore first, or stage the other files by name.",
  programs: ["git"],
  remote: true,
  exceptBy: ["path"],
  examples: {
    denies: ["git add .env", "git add -f .", "cp .env .env.production && git add -A"],
    passes: ["git add -A", "git add .env.example", "git add --dry-run -f .env", "git rm --cached .env"],
  },
  check(call, context) {
    const adds = ["add", "stage"].includes(call.subcommand ?? "") && !call.has("--dry-run", "--refresh");
    if (!adds && !(call.subcommand === "update-index" && call.has("--add"))) return "pass";
    const state = call.git;
    const staged = call.remote ? [] : predictAdd(state, (file) => isSecret(file, context));
    const secrets = unique([...namedSecrets(state, context), ...(staged ?? [])]);
    if (secrets.length === 0 && !staged) return unanswered(call);
    const byName = secrets.map(
      (path): Outcome => ({
        verdict: "deny",
        reason: `\`git ${call.subcommand}\` would stage ${pathInWords(path, context.workspace)}, a secret file`,
        path,
      }),
    );
    return call.remote ? byName : [...byName, ...stagedCredentials(call, context)];
  },
});

/** Naming a secret counts even where git would refuse it as ignored. Staging its removal does not. */
export function namedSecrets(state: GitState, context: Context): string[] {
  const { call, repo: git, workspace } = state;
  // For a commit, the removal may be staged already.
  const tracked = ["ls-files", "--error-unmatch", ...(call.subcommand === "commit" ? ["--with-tree=HEAD"] : [])];
  const isRemoval = (file: string) =>
    !call.remote &&
    git !== undefined &&
    (!workspace.kindOf(file) || fileChanges(state).isGone(workspace.realPath(file))) &&
    workspace.tryGit(git, [...tracked, "--", file]) !== undefined;
  return pathspecsOf(call, workspace)
    .map((text) => readPathspec(text, state))
    .filter(({ path, glob, excludes }) => !glob && !excludes && isSecret(path, context) && !isRemoval(path))
    .map(({ path }) => path);
}
