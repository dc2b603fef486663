import type { CommandPattern, FileSet, Pattern, UserRule } from "../core/policy.ts";
import type { Example } from "../core/rule.ts";
import { messageOf } from "../lib/errors.ts";
import { type Folders, fileGlob, matchesFile, samplePath } from "../lib/glob/file-glob.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import type { RuleEntry } from "./schema.ts";
import { type KeyPath, ValueError } from "./value-error.ts";
import { toList, type Words } from "./values.ts";

type CommandEntry = Omit<NonNullable<RuleEntry["command"]>, "except">;
type Flags = NonNullable<CommandPattern["flags"]>[number];

const splitWords = (text: string): string[] => text.trim().split(/\s+/);

/** Reads `-r -f`, `--env=prod` or `--env prod`. */
function parseFlags(text: string, at: KeyPath): Flags {
  const flags: Flags = [];
  for (const word of splitWords(text)) {
    const last = flags.at(-1);
    const [name = "", value] = word.split(/=(.*)/);
    if (word.startsWith("-")) flags.push({ name, value: value === undefined ? undefined : wordGlob(value) });
    else if (last && !last.value) last.value = wordGlob(word);
    else throw new ValueError(at, `\`${word}\` is not an option. Start it with a dash, or put it under \`args\`.`);
  }
  return flags;
}

function checkCommand({ program, subcommand, flags, args, pattern, branch }: CommandEntry, at: KeyPath): void {
  const key = at.at(-1);
  // A branch alone would stop every command there, but can be an exception.
  const conditions = [program, subcommand, flags, args, pattern, key === "except" ? branch : undefined];
  if (conditions.every((value) => value === undefined)) {
    throw new ValueError(at, `\`${key}\` needs a \`program\`, \`subcommand\`, \`flags\` or \`args\`.`);
  }
  const phrase = toList(program).find((name) => splitWords(name).length > 1);
  if (phrase) {
    throw new ValueError([...at, "program"], `\`${phrase}\` is not one program. Put the rest under \`subcommand\`.`);
  }
  const option = toList(subcommand)
    .flatMap(splitWords)
    .find((word) => word.startsWith("-"));
  if (option) throw new ValueError([...at, "subcommand"], `\`${option}\` is an option. Put it under \`flags\`.`);
}

function commandPattern(entry: CommandEntry, at: KeyPath): CommandPattern {
  checkCommand(entry, at);
  const { program, subcommand, flags, args, pattern, branch } = entry;
  const each = <Item>(value: Words | undefined, read: (text: string) => Item) =>
    value === undefined ? undefined : toList(value).map(read);
  return {
    programs: each(program, (name) => wordGlob(name.trim().toLowerCase().replace(/.*\//, ""))),
    subcommands: each(subcommand, splitWords),
    flags: each(flags, (text) => parseFlags(text, [...at, "flags"])),
    args: each(args, wordGlob),
    patterns: each(pattern, (text) => compileRegex(text, [...at, "pattern"])),
    branches: each(branch, wordGlob),
  };
}

/** A glob that starts with `!` is one more exception. */
function fileSet(entry: { files?: Words; except?: Words }, folders: Folders): FileSet {
  const globs = toList(entry.files);
  const files = globs.filter((glob) => !glob.startsWith("!"));
  const except = [...toList(entry.except), ...globs.filter((glob) => glob.startsWith("!"))];
  return {
    files: (files.length > 0 ? files : ["**"]).map((glob) => fileGlob(glob, folders)),
    except: except.map((glob) => fileGlob(glob.replace(/^!/, ""), folders)),
  };
}

function compileRegex(text: string, at: KeyPath): Pattern {
  const [, modes = "", source = ""] = /^(?:\(\?([ims]+)\))?([\s\S]*)$/.exec(text) ?? [];
  const flags = [...new Set(`gm${modes}${/\\[pPu]\{/.test(source) ? "u" : ""}`)].join("");
  try {
    new RegExp(source, flags);
  } catch (error) {
    throw new ValueError(at, `\`${text}\` is not a regular expression: ${messageOf(error).split(": ").at(-1)}.`);
  }
  return { source, flags };
}

/** Says outright what an example that is only text means for this kind of rule. */
function explicitExample(example: Example, { path, edit }: Pick<UserRule, "path" | "edit">, at: KeyPath): Example {
  if (typeof example !== "string") return example;
  if (path && !/\s/.test(example)) return path.access === "read" ? { read: example } : { write: example };
  if (!edit) return example;
  const file = edit.files
    .map(({ text }) => samplePath(text))
    .find((sample) => matchesFile(edit.files, sample) && !matchesFile(edit.except, sample));
  if (!file) throw new ValueError(at, "This example needs a file. Write it as { write: FILE, after: TEXT }.");
  return { write: file, after: example };
}

export function compileRule(entry: RuleEntry, origin: string, folders: Folders, at: KeyPath = []): UserRule {
  const { id, verdict = "deny", message, command, path, edit, source } = entry;
  if ([command, path, edit].filter(Boolean).length !== 1) {
    throw new ValueError(at, `The rule \`${id}\` needs exactly one of \`command\`, \`path\` and \`edit\`.`);
  }
  const matcher = {
    command: command && {
      ...commandPattern(command, [...at, "command"]),
      except: command.except && commandPattern(command.except, [...at, "command", "except"]),
    },
    path: path && { ...fileSet(path, folders), access: path.access ?? "write" },
    edit: edit && {
      ...fileSet(edit, folders),
      patterns: toList(edit.pattern).map((text) => compileRegex(text, [...at, "edit", "pattern"])),
    },
  };
  const examples = (side: "stops" | "passes") =>
    (entry.examples?.[side] ?? []).map((each, index) =>
      explicitExample(each, matcher, [...at, "examples", side, index]),
    );
  return {
    id,
    origin,
    verdict,
    message: message.trim(),
    ...matcher,
    examples: { stops: examples("stops"), passes: examples("passes") },
    source,
  };
}
