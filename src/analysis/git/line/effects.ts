import path from "node:path";
import type { Call } from "../../../core/call.ts";
import type { GitRepo } from "../../../core/git-repo.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { entryOf } from "../../../lib/table.ts";
import { gitRepoAt } from "../../../workspace/git/locate.ts";
import { defaultBranch, HEADS, rebasedBranch } from "../../../workspace/git/refs.ts";
import { resolveIn } from "../../../workspace/paths.ts";
import { createBranch, noteBranchCommand, noteSwitch, setConfig, setUpstream, switchTo } from "./branches.ts";
import { type GitTracker, NO_BRANCH } from "./state.ts";

type Effect = (state: GitTracker, call: Call) => void;

const unstage: Effect = (state, call) => state.note("unstage", state.tree, call);

const EFFECTS: Record<string, Effect> = {
  branch: noteBranchCommand,
  checkout: noteSwitch,
  switch: noteSwitch,
  reset: unstage,
  rm: unstage,
  restore: (state, call) => call.has("--staged") && unstage(state, call),

  clone(state, call) {
    const [url = UNKNOWN, folder = /([^/:]+?)(\/?\.git)?\/*$/.exec(url)?.[1] ?? UNKNOWN] = call.operands;
    const local = !/^[^/]*:/.test(url) && url !== UNKNOWN ? resolveIn(call.cwd, url) : undefined;
    const repo = make(state, folder, call.values("--branch").at(-1) ?? "main");
    if (repo) state.note("config", `${repo.commonDir} remote.origin.url`, local ?? url);
  },

  config(state, call) {
    const [key, value] = call.operands.filter((word, index) => index > 0 || word.includes("."));
    if (key === undefined || call.has("--file", "--get", "--get-all")) return;
    if (call.has("--unset", "--unset-all") || call.operands[0] === "unset") setConfig(state, key, "");
    else if (value !== undefined) setConfig(state, key, value);
  },

  init(state, call) {
    const branch = call.values("--initial-branch").at(-1) ?? state.config("init.defaultBranch") ?? "master";
    make(state, call.operands[0] ?? ".", branch);
  },

  push(state, call) {
    const [remote, ...refspecs] = call.operands;
    if (!call.has("--set-upstream") || call.has("--dry-run") || remote === undefined) return;
    for (const refspec of refspecs) {
      const [source = "", destination] = refspec.replaceAll(HEADS, "").split(":");
      const branch = source === "HEAD" ? state.branch : source;
      setUpstream(state, branch, { remote, branch: destination ?? branch });
    }
  },

  rebase(state, call) {
    const resumes = state.repo && state.branch === NO_BRANCH && call.has("--continue", "--abort", "--skip");
    const branch = resumes ? rebasedBranch(state.repo, state.workspace) : call.operands[call.has("--root") ? 0 : 1];
    if (branch !== undefined && branch !== "HEAD") switchTo(state, branch);
  },

  remote(state, { operands: [action, name, url] }) {
    if ((action === "add" || action === "set-url") && url) setConfig(state, `remote.${name}.url`, url);
  },

  stash(state, call) {
    const [action, name] = call.operands;
    if (action === "branch" && name) switchTo(state, createBranch(state, name));
  },

  "symbolic-ref"(state, { operands: [name, target] }) {
    if (name === "HEAD" && target) switchTo(state, target.replace(HEADS, ""));
  },

  tag(state, call) {
    const [name] = call.operands;
    if (name && !call.has("--list")) state.note("ref", state.shared(`refs/tags/${name}`), !call.has("--delete"));
  },

  worktree(state, call) {
    const [action, folder, start] = call.operands;
    if (action !== "add" || folder === undefined) return;
    const top = state.workspace.realPath(resolveIn(call.cwd, folder));
    const gitDir = path.join(top, ".git");
    state.note("made", top, { top, gitDir, commonDir: state.repo?.commonDir ?? UNKNOWN, options: [] });
    const created = call.values("-b", "-B").at(-1);
    if (created) createBranch(state, created, start);
    const detached = call.has("--detach") || (start !== undefined && state.remoteBranch(start) !== undefined);
    state.note("head", gitDir, created ?? (detached ? NO_BRANCH : (start ?? path.basename(top))));
  },
};

/** What a call changes for those after it, taking it that the call succeeds. */
export function effectOf(call: Call): Effect | undefined {
  if (call.remote || call.has("--help")) return undefined;
  if (call.program === "gh") return noteGitHubSwitch;
  return call.program === "git" ? entryOf(EFFECTS, call.subcommand) : undefined;
}

const noteGitHubSwitch: Effect = (state, { args }) => {
  const [topic, action, number] = args;
  // The pull request's branch has a name that cannot be known here, but it is not the one that it merges into.
  if (topic === "pr" && action === "checkout") switchTo(state, `pull/${number}`.replaceAll(UNKNOWN, ""));
  if (topic === "pr" && action === "merge" && args.some((arg) => /^(--delete-branch|-[a-z]*d[a-z]*)$/.test(arg))) {
    switchTo(state, (state.repo && defaultBranch(state.repo, "origin", state.workspace)) ?? "main");
  }
};

/** Notes a new repository, unless there is one in that folder already. */
function make(state: GitTracker, folder: string, branch: string): GitRepo | undefined {
  const top = state.workspace.realPath(resolveIn(state.call.cwd, folder));
  if (gitRepoAt(top, state.workspace)) return undefined;
  const gitDir = path.join(top, ".git");
  const repo = { top, gitDir, commonDir: gitDir, options: [] };
  state.note("made", top, repo);
  state.note("head", gitDir, branch);
  return repo;
}
