import path from "node:path";
import { commandOf } from "../../analysis/bash/quote.ts";
import { NO_BRANCH } from "../../analysis/git/line/state.ts";
import { ParsedArguments } from "../../analysis/programs/arguments.ts";
import type { Call } from "../../core/call.ts";
import type { CommandPattern, UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Glob, matchesAny } from "../../lib/glob/match.ts";
import { mapWithin, TIMED_OUT } from "../../lib/time-limit.ts";
import { projectPath } from "../../workspace/paths.ts";
import { type CallWords, operandsAfter } from "./operands.ts";
import { isScratchWork } from "./scratch-work.ts";

type Flag = NonNullable<CommandPattern["flags"]>[number][number];

const MAX_SHOWN = 200;
const SEARCH_LIMIT_MS = 1000;

/** An option that nobody has described has no values of its own, so they are read off the words. */
function valuesOf(call: CallWords, name: string): string[] {
  const attached = name.startsWith("--") ? `${name}=` : name;
  const written = call.args.flatMap((arg, index) => {
    if (arg === name) return call.args[index + 1] ?? [];
    return arg.startsWith(attached) ? arg.slice(attached.length).replace(/^=/, "") : [];
  });
  return call.values(name).length > 0 ? call.values(name) : written;
}

function hasFlag(call: CallWords, { name, value }: Flag): boolean {
  const isCluster = /^-[^-]{2,}$/.test(name);
  const present = call.has(name) || (isCluster && [...name.slice(1)].every((letter) => call.has(`-${letter}`)));
  return present && (!value || valuesOf(call, name).some((each) => matchesAny([value], each)));
}

/** An operand that is a path matches however it is spelt: `./dist/`, or `../dist` from a subfolder. */
const fitsArgs = (args: Glob[], operand: string, { cwd }: CallWords, { root }: Workspace): boolean =>
  matchesAny(args, operand) || (isKnown(operand) && matchesAny(args, projectPath(path.resolve(cwd, operand), root)));

/** With `suspect`, a word that is wholly unknown is taken for the one that the pattern wants. */
function matches(
  { programs, subcommands, flags, args }: CommandPattern,
  call: CallWords,
  workspace: Workspace,
  suspect = false,
): boolean {
  if (programs && !matchesAny(programs, call.program)) return false;
  if (flags && !flags.some((set) => set.every((flag) => hasFlag(call, flag)))) return false;
  const mayBe = (word: string) => suspect && word === UNKNOWN;
  return (subcommands ?? [[]]).some((words) => {
    const first = call.subcommand ?? call.operands[0];
    const fits = (word: string, wanted: string) => word === wanted || (mayBe(word) && call.args[0] === first);
    const operands = operandsAfter(call, words, fits);
    return (
      operands && (!args || operands.some((operand) => mayBe(operand) || fitsArgs(args, operand, call, workspace)))
    );
  });
}

/** Whether the call's text and its branch fit. With `suspect`, a search that was cut off or an unknown branch does. */
function fitsTextAndBranch(
  { patterns, branches }: CommandPattern,
  call: Call,
  _workspace: Workspace,
  suspect = false,
): boolean {
  if (branches) {
    const { branch } = call.git;
    if (!(isKnown(branch) ? branch !== NO_BRANCH && matchesAny(branches, branch) : suspect)) return false;
  }
  if (!patterns) return true;
  const text = [call.args.join(" "), call.stdin ?? []].flat().join("\n");
  const found = mapWithin(SEARCH_LIMIT_MS, patterns, ({ source, flags }) => new RegExp(source, flags).test(text));
  return found.some((each) => (each === TIMED_OUT ? suspect : each));
}

/** `bash deploy.sh` and `python manage.py flush` as calls of the script itself. */
function scriptOf({ script, program: own, cwd }: Call): CallWords | undefined {
  const program = path.basename(script?.path ?? "").toLowerCase();
  if (!script || program === own) return undefined;
  return Object.assign(new ParsedArguments(script.args), { program, args: script.args, cwd });
}

export function commandRule(pattern: NonNullable<UserRule["command"]>, { verdict }: UserRule): Partial<Rule> {
  const mayBeScript = pattern.programs?.some(({ text, parts }) => parts[0] !== text || text.includes("."));
  const isAboutBranches = Boolean(pattern.branches ?? pattern.except?.branches);
  return {
    programs: mayBeScript ? undefined : pattern.programs?.map(({ text }) => text),
    check(whole, { workspace }) {
      const script = mayBeScript ? scriptOf(whole) : undefined;
      const call = script && matchesAny(pattern.programs ?? [], script.program) ? script : whole;
      const fits = (wanted: CommandPattern, suspect = false): boolean =>
        matches(wanted, call, workspace, suspect) && fitsTextAndBranch(wanted, whole, workspace, suspect);
      if (!fits(pattern, true)) return "pass";
      if (pattern.except && fits(pattern.except)) return "pass";
      if (isAboutBranches && isScratchWork(whole, workspace)) return "pass";
      const command = (whole.typed ?? commandOf(whole)).slice(0, MAX_SHOWN);
      if (fits(pattern)) return { verdict, reason: `\`${command}\` is against the policy` };
      if (verdict === "warn" || !pattern.programs) return "pass";
      return { verdict: "ask", reason: `\`${command}\` may be against the policy, and cannot be worked out` };
    },
  };
}
