import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { Gate, GateResult } from "../../core/gate.ts";
import type { CommandTrigger, FileSet, UserRule } from "../../core/policy.ts";
import type { Context, Outcome } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Finding } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { holds, repoOf, type Subject } from "./conditions.ts";
import { changerBefore, runsGate, statusIsPassedOn } from "./same-line.ts";

/** What a rule objects to. `what` names it at the start of a sentence. */
export interface Objection extends Subject {
  what: string;
  verdict: Finding["verdict"];
  reason: string;
}

const MAX_SHOWN = 120;

/** A `warn` rule lets the call run and is often only a reminder, so it does not say that the call is forbidden. */
export const reasonAgainst = (what: string, { verdict }: UserRule): string =>
  verdict === "warn" ? `the policy has a note on ${what}` : `${what} is against the policy`;

export const globsOf = ({ files }: FileSet): string => files.map(({ text }) => text).join(", ");

const commandName = ({ programs, subcommands, flags, args }: CommandTrigger): string =>
  [programs?.[0]?.text, subcommands?.[0], flags?.[0]?.map(({ name }) => name), args?.[0]?.text]
    .flat()
    .filter(Boolean)
    .join(" ");

/** The command that a gate waits for, as a message shows it. */
export const gateName = (gate: Gate): string =>
  gate.kind === "passed" ? gate.commands.map(commandName)[0] || "the command" : clip(oneLine(gate.command), MAX_SHOWN);

/** The project's root in the work tree that a call or a file lies in. Undefined in a repository outside the project. */
export function rootFor(subject: Subject, workspace: Workspace): string | undefined {
  const { root } = workspace;
  const repo = isKnown(subject.call?.cwd ?? root) ? repoOf(subject, workspace) : undefined;
  const own = repo && findGitRepo(root, workspace);
  if (!repo || repo.gitDir === own?.gitDir) return root;
  const realRoot = workspace.realPath(root);
  if (own && workspace.realPath(repo.commonDir) === workspace.realPath(own.commonDir)) {
    // A worktree that the line has yet to make has no files to check.
    return workspace.kindOf(repo.top) ? path.join(repo.top, path.relative(own.top, realRoot)) : root;
  }
  return isWithin(repo.top, realRoot) ? root : undefined;
}

export function gatesOf({ unless }: UserRule, root: string, call?: Call): Exclude<Gate, { kind: "lint" }>[] {
  const { passed, run, sinceChangeOf: files } = unless ?? {};
  return [
    ...(passed ? [{ kind: "passed" as const, commands: passed, root, files }] : []),
    ...(run ? [{ kind: "run" as const, ...run, root, files, call: run.reuse ? undefined : call?.text }] : []),
  ];
}

/** A finding's words once its gate is known to have failed. */
export function afterFailure(
  { reason }: Pick<Finding, "reason">,
  { cause, output, line }: GateResult & { passed: false },
): Pick<Finding, "reason" | "output" | "line"> {
  return { reason: `${reason}, which ${cause}`, output, line };
}

function atGate(gate: Gate, { what, verdict, call }: Objection, context: Context): Outcome {
  const reason = `${what} requires a successful run of \`${gateName(gate)}\``;
  const onLine = call?.succeeded.findLast(
    (each) =>
      runsGate(each, gate, context) &&
      statusIsPassedOn(each) &&
      rootFor({ call: each }, context.workspace) === gate.root,
  );
  const changer = call && changerBefore(call, onLine, gate, context);
  if (changer) {
    const change = `\`${clip(oneLine(changer.text), MAX_SHOWN)}\` may change the files first`;
    return { verdict, reason: `${reason}, and ${change}. Run that as a call of its own` };
  }
  if (onLine) return "pass";
  const result = context.history?.resultOf(gate);
  if (result) return result.passed ? "pass" : { verdict, ...afterFailure({ reason }, result) };
  if (gate.kind !== "passed") return { verdict, reason, gate };
  return { verdict, reason: `${reason} since the last change to ${gate.files ? globsOf(gate.files) : "any file"}` };
}

/** The rule's outcome for what its trigger matched: it passes if all of `unless` holds. */
export function applyUnless(rule: UserRule, objection: Objection, context: Context): Outcome {
  const { what, verdict, reason, call } = objection;
  const { unless } = rule;
  if (!unless) return { verdict, reason };
  if (!holds(unless, objection, context)) {
    return { verdict, reason: unless.changed ? `${what} needs a change of ${globsOf(unless.changed)} too` : reason };
  }
  // Another repository's commits are not this project's. Any other program may act on this one from there.
  const root = rootFor(objection, context.workspace) ?? (call?.program === "git" ? undefined : context.workspace.root);
  for (const gate of root ? gatesOf(rule, root, call) : []) {
    const outcome = atGate(gate, objection, context);
    if (outcome !== "pass") return outcome;
  }
  return "pass";
}
