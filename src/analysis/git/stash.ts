import type { Call } from "../../core/call.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Loss } from "../../core/loss.ts";
import { isKnown } from "../../core/unknown.ts";
import { WHOLE_TREE } from "./pathspec.ts";

export const stashAction = (call: Call): string => (call.dashes === 0 ? undefined : call.operands[0]) ?? "push";

const pushes = (call: Call): boolean => ["push", "save"].includes(stashAction(call));
const takesOff = (call: Call): boolean => ["pop", "drop", "branch"].includes(stashAction(call));

/** The position of the entry that a `drop` or `pop` names, or undefined when that could be any. */
function positionOf(call: Call): number | undefined {
  const [, name = "0"] = call.operands;
  const digits = /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d+))$/.exec(name);
  return digits ? Number(digits[1] ?? digits[2]) : undefined;
}

/**
 * What the entries that `stash` takes off the stack hold today. An earlier `git stash` on the line may or may not
 * find something to stash, so this covers both: the changes that it would take, and each entry that could shift there.
 */
export function stashedWork(stash: Call, state: GitState, git: GitRepo): Loss[] {
  const earlier = state.all("stash", state.shared());
  const pushed = earlier.filter(pushes);
  const entry = stashAction(stash) === "clear" ? undefined : positionOf(stash);
  const range =
    entry === undefined
      ? { first: 0 }
      : { first: Math.max(0, entry - pushed.length), last: entry + earlier.filter(takesOff).length };
  return [{ kind: "stashes", git, ...range }, ...pushed.slice(-MAX_PUSHES).map((push) => changesTakenBy(push, git))];
}

const MAX_PUSHES = 20;

function changesTakenBy(push: Call, git: GitRepo): Loss {
  const named = push.operands[0] === "save" ? [] : push.operands.slice(push.dashes === 0 ? 0 : 1);
  const narrow = named.length > 0 && [push.cwd, ...named].every(isKnown);
  return {
    kind: "changes",
    git,
    cwd: narrow ? push.cwd : git.top,
    pathspecs: narrow ? named : [WHOLE_TREE],
    reach: push.has("--all") ? "ignored" : push.has("--include-untracked") ? "untracked" : undefined,
  };
}

/** An entry that the line pops lives on only in the work tree, so discarding files there may lose it. */
export function poppedWork(state: GitState): Loss[] {
  const { repo: git } = state;
  const earlier = state.all("stash", state.shared());
  const entries = earlier.filter((call) => stashAction(call) === "pop").map(positionOf);
  if (!git || entries.length === 0) return [];
  const known = entries.filter((entry) => entry !== undefined);
  const last = known.length < entries.length ? undefined : Math.max(...known) + earlier.filter(takesOff).length - 1;
  return [{ kind: "stashes", git, first: 0, last }];
}
