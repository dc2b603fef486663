import path from "node:path";
import { unstagingsOf } from "../../analysis/git/add.ts";
import { pathspecsOf } from "../../analysis/git/pathspec.ts";
import { isSecret } from "../../analysis/secret-files.ts";
import { pathInWords } from "../../analysis/wording.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { GitState } from "../../core/git-state.ts";
import { defineRule, type Outcome } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { unique } from "../../lib/list.ts";
import { namedSecrets } from "./stage.ts";
import { committedCredentials } from "./staged-credentials.ts";
import { unanswered } from "./unanswered.ts";

const DIFF = ["diff", "-z", "--name-only", "--no-renames", "--no-relative", "--diff-filter=d", "--ignore-submodules"];

export const commit = defineRule({
  id: "secrets/commit",
  summary: "Committing a secret file, or a new credential in any file, puts it in history for good.",
  instead: "Take it out of the index with `git restore --staged <file>`, add it to .gitignore, and commit the rest.",
  programs: ["git"],
  remote: true,
  exceptBy: ["path"],
  examples: {
    denies: ["git commit -m config .env"],
    passes: ["git commit -am 'Load settings from .env'", "git commit -m template .env.example"],
  },
  check(call, context) {
    if (call.subcommand !== "commit" || call.has("--dry-run", "--short", "--porcelain", "--long")) return "pass";
    const { workspace } = context;
    const state = call.git;
    const committed = state.repo && !call.remote ? committedFiles(state, state.repo) : [];
    const secrets = unique([...namedSecrets(state, context), ...(committed ?? [])]).filter(
      (file) => isSecret(file, context) && !isUnstagedEarlier(file, state),
    );
    if (secrets.length === 0 && !committed) return unanswered(call);
    const byName = secrets.map(
      (file): Outcome => ({
        verdict: "deny",
        reason: `\`git commit\` would commit ${pathInWords(file, workspace)}, a secret file`,
        path: file,
      }),
    );
    const taken = unique(committed).filter((file) => !isUnstagedEarlier(file, state));
    return state.repo ? [...byName, ...committedCredentials(call, state.repo, taken, context)] : byName;
  },
});

/** The files that the commit would add or change, as things stand before the line runs. Undefined when git fails. */
function committedFiles({ call, workspace }: GitState, git: GitRepo): string[] | undefined {
  // The line has yet to make the repository or the folder.
  if (!workspace.kindOf(git.gitDir) || !workspace.kindOf(call.cwd)) return [];
  const differing = (...args: string[]) => workspace.tryGit(git, [...DIFF, ...args], call.cwd);
  const pathspecs = pathspecsOf(call, workspace);
  const only = pathspecs.length > 0 && !call.has("--include") ? pathspecs.filter(isKnown) : [];
  const staged = differing("--cached", "--", ...only);
  const unstaged = call.has("--all") || pathspecs.length > 0 ? differing("--", ...pathspecs.filter(isKnown)) : [];
  if (!staged || !unstaged) return undefined;
  // What a merge brings in is in history already.
  const merging = workspace.kindOf(path.join(git.gitDir, "MERGE_HEAD"));
  const own = new Set((merging && differing("--cached", "MERGE_HEAD", "--")) || staged);
  return [...staged.filter((file) => own.has(file)), ...unstaged].map((file) => path.join(git.top, file));
}

/** As in `git rm --cached .env && git commit`, which is the very fix. */
function isUnstagedEarlier(file: string, state: GitState): boolean {
  const { call, workspace } = state;
  const takesFromTree = call.has("--all") || call.operands.length > 0;
  const isTracked = () => state.repo && workspace.tryGit(state.repo, ["ls-tree", "HEAD", "--", file])?.length;
  return unstagingsOf(file, state).some(({ subcommand }) => subcommand === "rm" || !takesFromTree || !isTracked());
}
