import path from "node:path";
import { parse } from "yaml";
import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import type { Example } from "../../../core/rule.ts";
import { testUserRules } from "../../../engine/examples.ts";
import { unique } from "../../../lib/list.ts";
import { SETS_A_CONDITION } from "../prose/cues.ts";
import type { Prohibition } from "../prose/prohibitions.ts";
import EVERYDAY_TEXT from "./everyday.yaml";

type Everyday = Record<"basics" | "tools" | "steps" | "created", string[]> & {
  files: Record<string, string>;
  otherTools: { tool: string; server?: string }[];
};

let parsed: Everyday | undefined;

function everyday(): Everyday {
  parsed ??= parse(EVERYDAY_TEXT) as Everyday;
  return parsed;
}

/** The rule only holds a step back until something is done, as its sentence asks. */
const onlyDelays = ({ unless, commands }: UserRule, { text, under = "", maySetCondition }: Prohibition): boolean =>
  Boolean(unless?.passed ?? unless?.run ?? unless?.changed ?? commands?.every(({ except }) => except?.texts)) &&
  (maySetCondition ?? SETS_A_CONDITION.test(`${under} ${text}`));

function commandsFor(rule: UserRule, prohibition: Prohibition): string[] {
  const { outright, unlessAgreed } = prohibition;
  const { basics, tools, steps } = everyday();
  // A ban on `python` covers `python3` too.
  const family = (command: string): string => `${command} `.replace(/^(python|pip)3 /, "$1 ");
  const isBanned = (command: string): boolean => outright.some((banned) => family(command).startsWith(family(banned)));
  const mayAsk = rule.verdict === "ask" && unlessAgreed;
  return [
    ...basics,
    ...[...tools, ...(mayAsk || onlyDelays(rule, prohibition) ? [] : steps)].filter((command) => !isBanned(command)),
  ];
}

function fileUsesFor(rule: UserRule, { text }: Prohibition): Example[] {
  const files = Object.entries(everyday().files);
  const watched = rule.edit
    ? rule.examples.stops.flatMap((each) => (typeof each === "object" && "write" in each ? each.write : []))
    : [];
  const kindOf = (file: string) => files.find(([name]) => path.extname(name) === path.extname(file))?.[1];
  const isNamed = (file: string): boolean => rule.path !== undefined && text.includes(path.basename(file));
  return [
    ...files
      .filter(([file]) => !isNamed(file))
      .flatMap(([file, after]) => [{ read: file }, { write: file, before: "\n", after }]),
    ...everyday().created.map((file) => ({ write: file })),
    ...watched.map((file) => ({ write: file, after: kindOf(file) ?? "total\n" })),
  ];
}

/** An example for a message, without its branch and file text. */
function inBrief(example: Example): string {
  if (Array.isArray(example)) return example.map(inBrief).join(", then ");
  if (typeof example === "string") return example;
  if ("command" in example) return example.command;
  if ("read" in example) return `read ${example.read}`;
  if ("tool" in example) return example.tool;
  return example.after ? `an ordinary edit (write ${example.write})` : `write ${example.write}`;
}

/** The everyday commands, reads and edits that a rule would stop, though its sentence does not forbid them. */
export function everydayStops(rule: UserRule, prohibition: Prohibition, context: Project): string[] {
  if (rule.stop) return onlyDelays(rule, prohibition) ? [] : ["the end of a turn"];
  // A reminder holds nothing up, and a linter objects only to what it finds.
  if (rule.start || rule.once || rule.edit?.run) return [];
  // A rule about one branch is tried on a feature branch, where the everyday work is done.
  const commands = commandsFor(rule, prohibition).map((command) => ({ command, branch: "feature/login" }));
  const otherTools = everyday().otherTools.filter(({ tool }) => !prohibition.text.includes(tool));
  const passes = [...commands, ...fileUsesFor(rule, prohibition), ...otherTools];
  const results = testUserRules([{ ...rule, examples: { stops: [], passes } }], context);
  return unique(passes.filter((_, index) => !results[index]?.ok).map(inBrief));
}
