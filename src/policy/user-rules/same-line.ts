import { commandOf } from "../../analysis/bash/quote.ts";
import { isDryRun } from "../../analysis/phrase.ts";
import { changes } from "../../analysis/reach.ts";
import { type Call, callsBefore } from "../../core/call.ts";
import type { Gate } from "../../core/gate.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { wordsIn } from "../../lib/text.ts";
import { isWithin } from "../../workspace/paths.ts";
import { matchCommand } from "./command-match.ts";
import { programsAround } from "./conditions.ts";
import { fileInSet } from "./files-used.ts";

// A gate is judged before its line runs, so what the rest of that line does has to be worked out.

const MAX_CALLS_BEFORE = 200;
/** These succeed whether or not what they run does. */
const DETACHING = wordsIn("find watch setsid tmux screen at parallel xargs");
/** These write no file but those that the analysis lists for them. */
const PREDICTABLE =
  wordsIn(`: . [ awk basename cat cd chmod command cp cut date diff dirname echo exit export false find gh
  glab grep head jq ln ls mkdir mktemp mv popd printf pushd pwd read rg rm sed set sleep sort source tail tee test touch tr
  true uniq unset wc which`);
const PREDICTABLE_GIT = wordsIn(`add branch commit config describe diff fetch log ls-files mv push remote rev-list
  rev-parse rm show stage status symbolic-ref tag`);

/** Whether a call is the command that a gate waits for. */
export function runsGate(call: Call, gate: Gate, context: Context): boolean {
  if (call.has("--help") || isDryRun(call)) return false;
  if (gate.kind === "passed") return gate.commands.some((each) => matchCommand(each, call, context) === "yes");
  return !call.remote && call.cwd === gate.root && [call.text, commandOf(call)].includes(gate.command);
}

/** Whether the programs that run a call hand on its status. */
export const standsFor = (call: Call): boolean => !programsAround({ call }).some((name) => DETACHING.includes(name));

function lineage(call: Call | undefined): Call[] {
  return call ? [call, ...lineage(call.parent)] : [];
}

function isPredictable(call: Call): boolean {
  if (call.program !== "git") return call.program === "" || PREDICTABLE.includes(call.program);
  const makesBranch = call.has(call.subcommand === "switch" ? "--create" : "-b") && call.operands.length === 0;
  return makesBranch || PREDICTABLE_GIT.includes(call.subcommand ?? "");
}

/** The first of these calls that may change a gate's files. The checks that the policy waits for are taken not to. */
function firstChanger(calls: readonly Call[], gate: Gate, context: Context): Call | undefined {
  const { policy, workspace } = context;
  const checks = policy.rules.flatMap(({ unless }) => unless?.passed ?? []);
  const isCheck = (call: Call): boolean =>
    runsGate(call, gate, context) || checks.some((each) => matchCommand(each, call, context) === "yes");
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
  const before = callsBefore(call, MAX_CALLS_BEFORE);
  const around = lineage(call);
  const between = before.slice(since ? before.indexOf(since) + 1 : 0).filter((each) => !around.includes(each));
  return firstChanger(between, gate, context);
}
