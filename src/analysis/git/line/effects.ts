import path from "node:path";
import type { Call } from "../../../core/call.ts";
import type { GitRepo } from "../../../core/git-repo.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { entryOf } from "../../../lib/table.ts";
import { gitRepoAt } from "../../../workspace/git/locate.ts";
import { defaultBranch, HEADS, rebasedBranch } from "../../../workspace/git/refs.ts";
import { createBranch, noteBranchCommand, noteSwitch, setConfig, setUpstream, switchTo } from "./branches.ts";
import { GitState, NO_BRANCH, resolveIn } from "./state.ts";
import type { Timeline } from "./timeline.ts";

type Effect = (state: GitState, call: Call) => void;

const unstage: Effect = (state, call) => state.note("unstage", state.tree, call);

const EFFECTS: Record<string, Effect> = {
  branch: noteBranchCommand,
  checkout: noteSwitch,
  switch: noteSwitch,
  reset: unstage,
  rm: unstage,
  restore: (state, call) => call.has("--staged") && unstage(state, call),
  commit: (state, call) => state.note("commit", state.shared(), call),

  clone(state, call) {
    const [url = UNKNOWN, folder = /([^/:]+?)(\/?\.git)?\/*$/.exec(url)?.[1] ?? UNKNOWN] = call.operands;
    const local = !/^[^/]*:/.test(url) && url !== UNKNOWN ? resolveIn(call.cwd, url) : undefined;
    const git = make(state, folder, call.values("--branch").at(-1) ?? "main");
    if (git) state.note("config", `${git.commonDir} remote.origin.url`, local ?? url);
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
    const resumes = state.git && state.branch === NO_BRANCH && call.has("--continue", "--abort", "--skip");
    const branch = resumes ? rebasedBranch(state.git, state.workspace) : call.operands[call.has("--root") ? 0 : 1];
    if (branch !== undefined && branch !== "HEAD") switchTo(state, branch);
  },

  remote(state, { operands: [action, name, url] }) {
    if ((action === "add" || action === "set-url") && url) setConfig(state, `remote.${name}.url`, url);
  },

  stash(state, call) {
    const [action, name] = call.operands;
    if (action === "branch" && name) switchTo(state, createBranch(state, name));
    state.note("stash", state.shared(), call);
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
    state.note("made", top, { top, gitDir, commonDir: state.git?.commonDir ?? UNKNOWN, options: [] });
    const created = call.values("-b", "-B").at(-1);
    if (created) createBranch(state, created, start);
    const detached = call.has("--detach") || (start !== undefined && state.remoteBranch(start) !== undefined);
    state.note("head", gitDir, created ?? (detached ? NO_BRANCH : (start ?? path.basename(top))));
  },
};

/** Notes what a call changes for those after it, taking it that the call succeeds. */
export function noteEffects(call: Call, workspace: Workspace, timeline: Timeline): void {
  if (call.remote) return;
  // Git's own uses of files may not have been worked out yet.
  const movesFiles = call.program === "git" && (call.subcommand === "mv" || call.subcommand === "rm");
  if (movesFiles || call.files.some(({ access }) => access === "write" || access === "delete")) {
    timeline.note("fileChange", "", timeline.length, call);
  }
  const effect = call.program === "git" ? entryOf(EFFECTS, call.subcommand) : call.program === "gh" && noteGitHubSwitch;
  if (effect && !call.has("--help")) effect(new GitState(call, workspace, timeline, timeline.length), call);
}

const noteGitHubSwitch: Effect = (state, { args }) => {
  const [topic, action, number] = args;
  // The pull request's branch has a name that cannot be known here, but it is not the one that it merges into.
  if (topic === "pr" && action === "checkout") switchTo(state, `pull/${number}`.replaceAll(UNKNOWN, ""));
  if (topic === "pr" && action === "merge" && args.some((arg) => /^(--delete-branch|-[a-z]*d[a-z]*)$/.test(arg))) {
    switchTo(state, (state.git && defaultBranch(state.git, "origin", state.workspace)) ?? "main");
  }
};

/** Notes a new repository, unless there is one in that folder already. */
function make(state: GitState, folder: string, branch: string): GitRepo | undefined {
  const top = state.workspace.realPath(resolveIn(state.call.cwd, folder));
  if (gitRepoAt(top, state.workspace)) return undefined;
  const gitDir = path.join(top, ".git");
  const git = { top, gitDir, commonDir: gitDir, options: [] };
  state.note("made", top, git);
  state.note("head", gitDir, branch);
  return git;
}
