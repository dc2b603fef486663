import { commandOf } from "../../analysis/bash/quote.ts";
import { scriptSpellings } from "../../analysis/package-scripts.ts";
import { isDryRun } from "../../analysis/phrase.ts";
import { changes } from "../../analysis/reach.ts";
import { onlyReads } from "../../analysis/read-only.ts";
import { type Call, callsBefore, parentsOf } from "../../core/call.ts";
import type { Gate } from "../../core/gate.ts";
import type { CommandTrigger } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { wordsIn } from "../../lib/text.ts";
import { isWithin } from "../../workspace/paths.ts";
import { matchCommand } from "./command-match.ts";
import { fileInSet } from "./files-used.ts";

// A gate is judged before its line runs, so what the rest of that line does has to be worked out.

/** These succeed whether or not what they run does. */
const DETACHING = wordsIn("find watch setsid tmux screen at parallel xargs");
/** These change no file in the work tree, other than those that the analysis lists for them. */
const PREDICTABLE = wordsIn(". source awk chmod cp ln mkdir mktemp mv rm sed tee touch");
const PREDICTABLE_GIT = wordsIn("add stage branch commit config fetch mv push remote rm tag");

/** Whether a call is a check that `passed` names. `npm run test` is as good as `npm test`. */
function isNamedCheck(check: CommandTrigger, call: Call, context: Context): boolean {
  const subcommands = check.subcommands?.flatMap((words) => scriptSpellings(call.program, words));
  return matchCommand({ ...check, subcommands }, call, context) === "yes";
}

/** Whether a call is the command that a gate waits for. */
export function runsGate(call: Call, gate: Gate, context: Context): boolean {
  if (call.has("--help") || isDryRun(call)) return false;
  if (gate.kind === "passed") return gate.commands.some((each) => isNamedCheck(each, call, context));
  return !call.remote && call.cwd === gate.root && [call.text, commandOf(call)].includes(gate.command);
}

/** Whether the programs that run a call hand on its status. */
export const statusIsPassedOn = (call: Call): boolean =>
  !parentsOf(call).some(({ program }) => DETACHING.includes(program));

const lineage = (call: Call): Call[] => [call, ...parentsOf(call)];

function isPredictable(call: Call): boolean {
  if (onlyReads(call)) return true;
  if (call.program === "gh") return !call.operands.includes("checkout");
  if (call.program !== "git") return PREDICTABLE.includes(call.program);
  const makesBranch = call.has(call.subcommand === "switch" ? "--create" : "-b") && call.operands.length === 0;
  return makesBranch || PREDICTABLE_GIT.includes(call.subcommand ?? "");
}

/** The first of these calls that may change a gate's files. The checks that the policy waits for are taken not to. */
function firstChanger(calls: readonly Call[], gate: Gate, context: Context): Call | undefined {
  const { policy, workspace } = context;
  const checks = policy.rules.flatMap(({ unless }) => unless?.passed ?? []);
  const isCheck = (call: Call): boolean =>
    runsGate(call, gate, context) || checks.some((each) => isNamedCheck(each, call, context));
  const parents = new Set(calls.map(({ parent }) => parent));
  const writes = ({ files }: Call): boolean =>
    files.filter(changes).some((use) => {
      if (!isKnown(use.path)) return true;
      if (!gate.files) return isWithin(use.path, gate.root) && !isIgnored(use.path, gate.root, context);
      const set = { ...gate.files, access: "write" as const };
      return [use, ...(use.matches ?? [])].some((each) => fileInSet(set, each, workspace));
    });
  return calls.find(
    (call) =>
      !call.remote && (writes(call) || !(parents.has(call) || isPredictable(call) || lineage(call).some(isCheck))),
  );
}

const isIgnored = (file: string, root: string, { workspace }: Context): boolean =>
  file.includes("/.git/") || workspace.tryGit(root, ["check-ignore", "--", file]) !== undefined;

/** A call that may change a gate's files before `call` runs, and after `since` has. */
export function changerBefore(call: Call, since: Call | undefined, gate: Gate, context: Context): Call | undefined {
  const before = callsBefore(call);
  const around = lineage(call);
  const between = before.slice(since ? before.indexOf(since) + 1 : 0).filter((each) => !around.includes(each));
  return firstChanger(between, gate, context);
}

/** A call that may change a gate's files after `call` has run, among the `calls` of its line. */
export const changerAfter = (call: Call, calls: readonly Call[], gate: Gate, context: Context): Call | undefined =>
  firstChanger(
    calls.slice(calls.indexOf(call) + 1).filter((each) => !parentsOf(each).includes(call)),
    gate,
    context,
  );
