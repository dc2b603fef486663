import path from "node:path";
import type { Call } from "../../model/call.ts";
import { type CommandPattern, type Glob, matchesAny, type UserRule } from "../../model/policy.ts";
import type { Repo } from "../../model/repo.ts";
import type { Rule } from "../../model/rule.ts";
import { isKnown, UNKNOWN } from "../../model/unknown.ts";
import { projectPath } from "../../repo/paths.ts";
import { operandsAfter } from "./operands.ts";

type Flag = NonNullable<CommandPattern["flags"]>[number][number];

const MOST_SHOWN = 200;

/** An option that nobody has described has no values of its own, so they are read off the words. */
function valuesOf(call: Call, name: string): string[] {
  const attached = name.startsWith("--") ? `${name}=` : name;
  const written = call.args.flatMap((arg, index) => {
    if (arg === name) return call.args[index + 1] ?? [];
    return arg.startsWith(attached) ? arg.slice(attached.length).replace(/^=/, "") : [];
  });
  return call.values(name).length > 0 ? call.values(name) : written;
}

function hasFlag(call: Call, { name, value }: Flag): boolean {
  const isCluster = /^-[^-]{2,}$/.test(name);
  const present = call.has(name) || (isCluster && [...name.slice(1)].every((letter) => call.has(`-${letter}`)));
  return present && (!value || valuesOf(call, name).some((each) => matchesAny([value], each)));
}

/** An operand that is a path matches however it is spelt: `./dist/`, or `../dist` from a subfolder. */
const fitsArgs = (args: Glob[], operand: string, { cwd }: Call, { root }: Repo): boolean =>
  matchesAny(args, operand) || (isKnown(operand) && matchesAny(args, projectPath(path.resolve(cwd, operand), root)));

/** With `suspect`, a word that is wholly unknown is taken for the one that the pattern wants. */
function matches(
  { programs, subcommands, flags, args }: CommandPattern,
  call: Call,
  repo: Repo,
  suspect = false,
): boolean {
  if (programs && !matchesAny(programs, call.program)) return false;
  if (flags && !flags.some((set) => set.every((flag) => hasFlag(call, flag)))) return false;
  const mayBe = (word: string) => suspect && word === UNKNOWN;
  return (subcommands ?? [[]]).some((words) => {
    const first = call.subcommand ?? call.operands[0];
    const fits = (word: string, wanted: string) => word === wanted || (mayBe(word) && call.args[0] === first);
    const operands = operandsAfter(call, words, fits);
    return operands && (!args || operands.some((operand) => mayBe(operand) || fitsArgs(args, operand, call, repo)));
  });
}

export function commandRule(pattern: NonNullable<UserRule["command"]>, { verdict }: UserRule): Partial<Rule> {
  const names = pattern.programs?.map(({ text }) => text);
  const wantsHelp = pattern.flags?.some((set) => set.some(({ name }) => name === "--help"));
  return {
    programs: names?.some((name) => /[*?[{\\]/.test(name)) ? undefined : names,
    check(call, { repo }) {
      if (!matches(pattern, call, repo, true) || (call.has("--help") && !wantsHelp)) return "pass";
      if (pattern.except && matches(pattern.except, call, repo)) return "pass";
      const command = [call.program, ...call.args].join(" ").slice(0, MOST_SHOWN);
      if (matches(pattern, call, repo)) return { verdict, reason: `\`${command}\` is against the policy` };
      if (verdict === "warn" || !pattern.programs) return "pass";
      return { verdict: "ask", reason: `\`${command}\` may be against the policy, and cannot be worked out` };
    },
  };
}
