import type { Call } from "../../../core/call.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { configKey, isTrue } from "../../../workspace/git/config-syntax.ts";
import { formerBranch, HEADS } from "../../../workspace/git/refs.ts";
import { newBranchOf, restoredBy } from "../checkout.ts";
import { type GitTracker, NO_BRANCH } from "./state.ts";

/** An empty value unsets the key. */
export function setConfig(state: GitTracker, key: string, value: string): void {
  state.note("config", state.shared(configKey(key)), value);
}

export function setUpstream(state: GitTracker, name: string, upstream: { remote: string; branch: string }): void {
  setConfig(state, `branch.${name}.remote`, upstream.remote);
  setConfig(state, `branch.${name}.merge`, HEADS + upstream.branch);
}

export function switchTo(state: GitTracker, branch: string): void {
  state.note("formerHead", state.tree, state.branch);
  state.note("head", state.tree, branch);
}

/** A branch that starts from a remote's takes that as its upstream, which can decide where a push lands. */
export function createBranch(state: GitTracker, name: string, start?: string): string {
  state.note("ref", state.shared(HEADS + name), true);
  state.note("newBranch", state.shared(), name);
  const upstream = start === undefined ? undefined : state.remoteBranch(start);
  if (upstream && !state.call.has("--no-track")) {
    const setting = state.config("branch.autoSetupMerge") ?? "true";
    const tracks = setting === "simple" ? upstream.branch === name : isTrue(setting);
    if (tracks || state.call.has("--track")) setUpstream(state, name, upstream);
  }
  return name;
}

/** `git checkout` and `git switch`. */
export function noteSwitch(state: GitTracker, call: Call): void {
  const [target] = call.operands;
  const tracked = call.has("--track") && target !== undefined ? state.remoteBranch(target)?.branch : undefined;
  const created = newBranchOf(call) ?? tracked;
  if (created !== undefined) switchTo(state, createBranch(state, created, target));
  else if (call.has("--detach")) switchTo(state, NO_BRANCH);
  else if (target !== undefined && !restoredBy(state)) switchTo(state, branchNamed(state, target));
}

function branchNamed(state: GitTracker, target: string): string {
  if (target === "HEAD" || target === "@") return state.branch;
  if (target === "-" || target === "@{-1}") {
    return state.last("formerHead", state.tree) ?? (state.repo && formerBranch(state.repo, state.workspace)) ?? UNKNOWN;
  }
  if (state.hasRef(HEADS + target)) return target;
  if (target.includes("@{-")) return UNKNOWN;
  const detaches = /[~^]|@\{|^[\da-f]{7,}$|^refs\/|_HEAD$/.test(target) || state.hasRef(`refs/tags/${target}`);
  return detaches || state.remoteBranch(target) ? NO_BRANCH : target;
}

export const deletesBranches = (call: Call): boolean => call.has("--delete", "-D") && !call.has("--remotes");

/** `git branch`. */
export function noteBranchCommand(state: GitTracker, call: Call): void {
  const [first, second] = call.operands;
  const upstream = state.remoteBranch(call.values("--set-upstream-to").at(-1) ?? "");
  if (upstream) {
    setUpstream(state, first ?? state.branch, upstream);
  } else if (call.has("--unset-upstream")) {
    setConfig(state, `branch.${first ?? state.branch}.merge`, "");
  } else if (deletesBranches(call)) {
    for (const name of call.operands) state.note("ref", state.shared(HEADS + name), false);
  } else if (first !== undefined && !call.has("--list", "--all", "--remotes")) {
    const from = second === undefined ? state.branch : first;
    if (call.has("--move", "-M")) rename(state, from, second ?? first);
    else if (call.has("--copy")) createBranch(state, second ?? first);
    else createBranch(state, first, second);
  }
}

function rename(state: GitTracker, from: string, to: string): void {
  state.note("ref", state.shared(HEADS + from), false);
  createBranch(state, to);
  for (const key of ["remote", "merge"]) {
    setConfig(state, `branch.${to}.${key}`, state.config(`branch.${from}.${key}`) ?? "");
  }
  if (state.branch === from) state.note("head", state.tree, to);
}
