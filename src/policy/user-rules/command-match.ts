import path from "node:path";
import { OWN_COMMANDS } from "../../analysis/package-scripts.ts";
import { publishedText } from "../../analysis/published-text.ts";
import { namesOf } from "../../analysis/reach.ts";
import { callWords, scriptCall } from "../../analysis/script-call.ts";
import { type Call, type CallWords, callsBefore } from "../../core/call.ts";
import type { CommandPattern, CommandTrigger, Pattern } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { matchesFile } from "../../lib/glob/file-glob.ts";
import { type Glob, matchesAny } from "../../lib/glob/match.ts";
import { mapWithin, TIMED_OUT } from "../../lib/time-limit.ts";
import { PACKAGE_MANAGERS } from "../../workspace/package.ts";
import { projectPath } from "../../workspace/paths.ts";
import { holds } from "./conditions.ts";
import { operandsAfter } from "./operands.ts";

type Flag = NonNullable<CommandPattern["flags"]>[number][number];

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

/** The options that `npm test -- --watch` hands to its script. */
function scriptOptions({ program, subcommand = "", operands, dashes, cwd }: CallWords): CallWords[] {
  if (dashes === undefined || !PACKAGE_MANAGERS.includes(program)) return [];
  if ([...OWN_COMMANDS, "exec", "x", "dlx"].includes(subcommand)) return [];
  return [callWords(program, operands.slice(dashes), cwd)];
}

/** An operand that is a path matches however it is spelt: `./dist/`, or `../dist` from a subfolder. */
const fitsArgs = (args: Glob[], operand: string, { cwd }: CallWords, { root }: Workspace): boolean =>
  matchesAny(args, operand) || (isKnown(operand) && matchesAny(args, projectPath(path.resolve(cwd, operand), root)));

/** With `suspect`, a word that is wholly unknown is taken for the one that the pattern wants. */
function fitsWords(
  { programs, subcommands, flags, args }: CommandPattern,
  call: CallWords,
  optionsOf: CallWords[],
  workspace: Workspace,
  suspect = false,
): boolean {
  if (programs && !matchesAny(programs, call.program)) return false;
  const isGiven = (flag: Flag) => optionsOf.some((each) => hasFlag(each, flag));
  if (flags && !flags.some((set) => set.every(isGiven))) return false;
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

/** With `suspect`, a search that was cut off has found it. */
function finds(patterns: Pattern[], text: string, suspect: boolean): boolean {
  const found = mapWithin(SEARCH_LIMIT_MS, patterns, ({ source, flags }) => new RegExp(source, flags).test(text));
  return found.some((each) => (each === TIMED_OUT ? suspect : each));
}

/** A variable that the line does not set is the client's own. That counts only for a named program, or `ls` would match. */
function variableOf(name: string, call: Call, { programs }: CommandPattern, { env }: Workspace): string | undefined {
  if (Object.hasOwn(call.env, name) || call.remote || !programs) return call.env[name];
  const drops = ({ program, args }: Call) => (program === "unset" || program === "env") && args.includes(name);
  return callsBefore(call).some(drops) ? undefined : env[name];
}

/** Whether all but the call's words fit. With `suspect`, what cannot be worked out does. */
function fitsRest(pattern: CommandPattern, call: Call, context: Context, suspect: boolean): boolean {
  const { patterns, texts, env = {}, folders } = pattern;
  const { workspace } = context;
  const fitsValue = ([name, globs]: [string, Glob[]]): boolean => {
    const value = variableOf(name, call, pattern, workspace);
    return value !== undefined && (matchesAny(globs, value) || (suspect && !isKnown(value)));
  };
  if (!Object.entries(env).every(fitsValue)) return false;
  if (folders) {
    // As a file glob, `.` would take in every folder under the root.
    const isNamed = (name: string) =>
      folders.some((glob) => (/^\.\/?$/.test(glob.text) ? name === "." : matchesFile([glob], name)));
    if (!(isKnown(call.cwd) && !call.remote ? namesOf(call.cwd, workspace).some(isNamed) : suspect)) return false;
  }
  if (patterns && !finds(patterns, [call.args.join(" "), call.stdin ?? []].flat().join("\n"), suspect)) return false;
  if (texts) {
    const text = publishedText(call, workspace);
    if (text === undefined || !(finds(texts, text, suspect) || (suspect && !isKnown(text)))) return false;
  }
  return holds(pattern, { call }, context, suspect);
}

/** Whether a trigger may name a script, which runs under its interpreter's name. */
export const mayBeScript = ({ programs }: CommandTrigger): boolean =>
  programs?.some(({ text, parts }) => parts[0] !== text || text.includes(".")) ?? false;

/** Whether a call is one that a trigger names. `maybe`: it is, if a part that cannot be worked out fits. */
export function matchCommand(trigger: CommandTrigger, call: Call, context: Context): "yes" | "maybe" | "no" {
  if (call.remote && !trigger.remote) return "no";
  const script = mayBeScript(trigger) ? scriptCall(call) : undefined;
  const words = script && matchesAny(trigger.programs ?? [], script.program) ? script : call;
  // A rule with no subcommand is about the package manager's own options.
  const optionsOf = [words, ...(trigger.subcommands ? scriptOptions(words) : [])];
  const fits = (pattern: CommandPattern, suspect = false): boolean =>
    fitsWords(pattern, words, optionsOf, context.workspace, suspect) && fitsRest(pattern, call, context, suspect);
  if (!fits(trigger, true)) return "no";

  // An exception sees the operands that its rule sees: those after the rule's subcommand.
  const except = trigger.except && {
    ...trigger.except,
    subcommands: trigger.except.subcommands ?? (trigger.except.args && trigger.subcommands),
  };
  if (except && fits(except)) return "no";
  if (except?.texts) {
    // `git commit --amend --no-edit` brings no text to hold against the rule.
    const text = publishedText(call, context.workspace);
    if (text === undefined) return "no";
    if (!isKnown(text)) return "maybe";
  }
  return fits(trigger) ? "yes" : "maybe";
}
