import type { CommandPattern, CommandTrigger, Conditions, FileSet, Pattern, ToolPattern } from "../core/policy.ts";
import { messageOf } from "../lib/errors.ts";
import { type Folders, fileGlob } from "../lib/glob/file-glob.ts";
import type { Glob } from "../lib/glob/match.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import { unique } from "../lib/list.ts";
import { wordsIn } from "../lib/text.ts";
import type { CommandEntry, RuleEntry } from "./rule-schema.ts";
import { type KeyPath, ValueError } from "./value-error.ts";
import { toList, type Words } from "./values.ts";

type Flags = NonNullable<CommandPattern["flags"]>[number];

const each = <Item>(value: Words | undefined, read: (text: string) => Item): Item[] | undefined =>
  value === undefined ? undefined : toList(value).map(read);

const programGlob = (name: string): Glob => wordGlob(name.trim().toLowerCase().replace(/.*\//, ""));

const globsByName = (entry: CommandEntry["env"]): Record<string, Glob[]> | undefined =>
  entry &&
  Object.fromEntries(Object.entries(entry).map(([name, value]) => [name, [value].flat().map(String).map(wordGlob)]));

/** Reads `-r -f`, `--env=prod` or `--env prod`. */
function parseFlags(text: string, at: KeyPath): Flags {
  const flags: Flags = [];
  for (const word of wordsIn(text)) {
    const last = flags.at(-1);
    const [name = "", value] = word.split(/=(.*)/);
    if (word.startsWith("-")) flags.push({ name, value: value === undefined ? undefined : wordGlob(value) });
    else if (last && !last.value) last.value = wordGlob(word);
    else throw new ValueError(at, `\`${word}\` is not an option. Start it with a dash, or put it under \`args\`.`);
  }
  return flags;
}

function checkCommand(entry: CommandEntry, at: KeyPath): void {
  const { program, subcommand, flags, args, pattern, text, env, folder, via } = entry;
  const key = at.findLast((step) => typeof step === "string");
  // A branch alone would stop every command there, but can be an exception.
  const given =
    key === "except" ? Object.values(entry) : [program, subcommand, flags, args, pattern, text, env, folder, via];
  if (given.every((value) => value === undefined)) {
    throw new ValueError(at, `\`${key}\` needs a \`program\`, \`subcommand\`, \`flags\` or \`args\`.`);
  }
  const phrase = toList(program).find((name) => wordsIn(name).length > 1);
  if (phrase) {
    throw new ValueError([...at, "program"], `\`${phrase}\` is not one program. Put the rest under \`subcommand\`.`);
  }
  const option = toList(subcommand)
    .flatMap(wordsIn)
    .find((word) => word.startsWith("-"));
  if (option) throw new ValueError([...at, "subcommand"], `\`${option}\` is an option. Put it under \`flags\`.`);
}

export const conditions = (
  { branch, worktree, via, changed }: Pick<CommandEntry, "branch" | "worktree" | "via" | "changed">,
  folders: Folders,
): Conditions => ({
  branches: each(branch, wordGlob),
  worktree,
  via: each(via, programGlob),
  changed: changed === undefined ? undefined : fileSet({ files: changed }, folders),
});

/** JavaScript has no `\A`, and `^` matches at each line, so a rule about a subject line needs this. */
const withTextStart = (source: string): string =>
  source.replace(/\\./gs, (escaped) => (escaped === "\\A" ? "(?<![^])" : escaped));

function commandPattern(entry: CommandEntry, folders: Folders, at: KeyPath): CommandPattern {
  checkCommand(entry, at);
  return {
    programs: each(entry.program, programGlob),
    subcommands: each(entry.subcommand, wordsIn),
    flags: each(entry.flags, (text) => parseFlags(text, [...at, "flags"])),
    args: each(entry.args, wordGlob),
    patterns: each(entry.pattern, (text) => compileRegex(text, [...at, "pattern"])),
    texts: each(entry.text, (text) => compileRegex(withTextStart(text), [...at, "text"])),
    env: globsByName(entry.env),
    folders: each(entry.folder, (glob) => fileGlob(glob, folders)),
    ...conditions(entry, folders),
  };
}

export const commandTriggers = (
  written: CommandEntry | CommandEntry[],
  folders: Folders,
  at: KeyPath,
): CommandTrigger[] =>
  [written].flat().map((entry, index) => {
    const here = Array.isArray(written) ? [...at, index] : at;
    return {
      ...commandPattern(entry, folders, here),
      except: entry.except && commandPattern(entry.except, folders, [...here, "except"]),
      remote: entry.remote ?? entry.via !== undefined,
    };
  });

/** Clients differ in how they capitalise a tool's name, so case is ignored. */
export function toolPattern({ server, name, input }: NonNullable<RuleEntry["tool"]>, at: KeyPath): ToolPattern {
  if (server === undefined && name === undefined && input === undefined) {
    throw new ValueError(at, `\`${at.at(-1)}\` needs a \`server\`, \`name\` or \`input\`.`);
  }
  const joined = toList(name).find((text) => text.startsWith("mcp__"));
  if (joined)
    throw new ValueError([...at, "name"], `\`${joined}\` is two names. Split it into \`server\` and \`name\`.`);
  const anyCase = (text: string) => wordGlob(text.toLowerCase());
  return { servers: each(server, anyCase), names: each(name, anyCase), input: globsByName(input) };
}

/** A glob that starts with `!` is one more exception. */
export function fileSet(entry: { files?: Words; except?: Words }, folders: Folders): FileSet {
  const globs = toList(entry.files);
  const files = globs.filter((glob) => !glob.startsWith("!"));
  const except = [...toList(entry.except), ...globs.filter((glob) => glob.startsWith("!"))];
  return {
    files: (files.length > 0 ? files : ["**"]).map((glob) => fileGlob(glob, folders)),
    except: except.map((glob) => fileGlob(glob.replace(/^!/, ""), folders)),
  };
}

export function compileRegex(text: string, at: KeyPath): Pattern {
  const [, modes = "", source = ""] = /^(?:\(\?([ims]+)\))?([\s\S]*)$/.exec(text) ?? [];
  const flags = unique(`gm${modes}${/\\[pPu]\{/.test(source) ? "u" : ""}`).join("");
  try {
    new RegExp(source, flags);
  } catch (error) {
    throw new ValueError(at, `\`${text}\` is not a regular expression: ${messageOf(error).split(": ").at(-1)}.`);
  }
  return { source, flags };
}
