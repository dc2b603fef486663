import { DEFAULT_GATE_SECONDS } from "../core/gate-limits.ts";
import type { Runnable, UserRule } from "../core/policy.ts";
import type { Example } from "../core/rule.ts";
import { type Folders, matchesFile, samplePath } from "../lib/glob/file-glob.ts";
import { commandTriggers, compileRegex, conditions, fileSet, toolPattern } from "./compile-patterns.ts";
import type { RuleEntry } from "./rule-schema.ts";
import { type KeyPath, ValueError } from "./value-error.ts";
import { toList } from "./values.ts";

type Part<Key extends keyof RuleEntry> = NonNullable<RuleEntry[Key]>;

const TRIGGERS = ["command", "path", "edit", "tool", "stop", "start"] as const;

function runnable(entry: Pick<Part<"unless">, "run" | "timeout" | "reuse">, at: KeyPath): Runnable | undefined {
  const { run, timeout = DEFAULT_GATE_SECONDS, reuse = true } = entry;
  if (run) return { command: run.trim(), timeoutSeconds: timeout, reuse };
  const stray = (["timeout", "reuse"] as const).find((key) => entry[key] !== undefined);
  if (stray) throw new ValueError([...at, stray], `\`${stray}\` goes with \`run\`.`);
  return undefined;
}

function compileEdit(edit: Part<"edit">, folders: Folders, at: KeyPath): UserRule["edit"] {
  if ((edit.pattern === undefined) === (edit.run === undefined)) {
    throw new ValueError(at, "`edit` needs either a `pattern` or a `run`.");
  }
  if (edit.run && !edit.run.includes("{file}")) {
    throw new ValueError(
      [...at, "run"],
      "`run` needs {file}. To check the whole project, use `stop` with `unless.run`.",
    );
  }
  return {
    ...fileSet(edit, folders),
    ...conditions(edit, folders),
    patterns: toList(edit.pattern).map((text) => compileRegex(text, [...at, "pattern"])),
    run: runnable(edit, at),
  };
}

function compileUnless(unless: Part<"unless">, { edit }: RuleEntry, folders: Folders, at: KeyPath): UserRule["unless"] {
  const { passed, run, since_change_of: files } = unless;
  if (Object.keys(unless).length === 0) throw new ValueError(at, "`unless` needs a key, such as `passed` or `run`.");
  if (files !== undefined && !passed && !run) {
    throw new ValueError([...at, "since_change_of"], "`since_change_of` goes with `passed` or `run`.");
  }
  if (edit && (passed || run || unless.via)) {
    throw new ValueError(at, "An edit rule takes no `passed`, `run` or `via` under `unless`. Use a `path` rule.");
  }
  if (run?.includes("{file}")) throw new ValueError([...at, "run"], "Only `edit.run` is given a {file}.");
  return {
    ...conditions(unless, folders),
    passed: passed && commandTriggers(passed, folders, [...at, "passed"]),
    run: runnable(unless, at),
    sinceChangeOf: files === undefined ? undefined : fileSet({ files }, folders),
  };
}

/** Says outright what an example that is only text means for this kind of rule. */
function explicitExample(example: Example, { path, edit }: Pick<UserRule, "path" | "edit">, at: KeyPath): Example {
  if (typeof example !== "string") return example;
  if (path && !/\s/.test(example)) {
    if (path.access === "stage") return [{ write: example }, `git add --force ${example}`];
    return path.access === "read"
      ? { read: example }
      : { write: example, ...(path.access === "modify" && { before: "\n" }) };
  }
  if (!edit) return example;
  const file = edit.files
    .map(({ text }) => samplePath(text))
    .find((sample) => matchesFile(edit.files, sample) && !matchesFile(edit.except, sample));
  if (!file) throw new ValueError(at, "This example needs a file. Write it as { write: FILE, after: TEXT }.");
  return { write: file, after: example };
}

function compileTrigger({ command, path, edit, tool, stop, start }: RuleEntry, folders: Folders, at: KeyPath) {
  const moment = (entry: RuleEntry["stop"]) => entry && conditions(entry === true ? {} : entry, folders);
  return {
    commands: command && commandTriggers(command, folders, [...at, "command"]),
    path: path && { ...fileSet(path, folders), ...conditions(path, folders), access: path.access ?? "write" },
    edit: edit && compileEdit(edit, folders, [...at, "edit"]),
    tool: tool && {
      ...toolPattern(tool, [...at, "tool"]),
      ...conditions(tool, folders),
      except: tool.except && toolPattern(tool.except, [...at, "tool", "except"]),
    },
    stop: moment(stop),
    start: moment(start),
  };
}

export function compileRule(
  entry: RuleEntry,
  { origin, trust }: Pick<UserRule, "origin" | "trust">,
  folders: Folders,
  at: KeyPath = [],
): UserRule {
  const { id, start, stop, verdict = start ? "warn" : "deny", message, unless, once, source } = entry;
  if (TRIGGERS.filter((key) => entry[key]).length !== 1) {
    throw new ValueError(
      at,
      `The rule \`${id}\` needs exactly one of \`command\`, \`path\`, \`edit\`, \`tool\`, \`stop\` and \`start\`.`,
    );
  }
  if (verdict !== "warn" && (start || (once && !stop))) {
    throw new ValueError(at, `The rule \`${id}\` is a reminder, so it needs \`verdict: warn\`.`);
  }
  const trigger = compileTrigger(entry, folders, at);
  const examples = (side: "stops" | "passes") =>
    (entry.examples?.[side] ?? []).map((each, index) =>
      explicitExample(each, trigger, [...at, "examples", side, index]),
    );
  return {
    id,
    origin,
    trust,
    verdict,
    message: message.trim(),
    ...trigger,
    unless: unless && compileUnless(unless, entry, folders, [...at, "unless"]),
    once,
    examples: { stops: examples("stops"), passes: examples("passes") },
    source,
  };
}
