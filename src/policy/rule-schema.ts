import * as v from "valibot";
import { MAX_GATE_SECONDS } from "../core/gate-limits.ts";
import {
  alternatives,
  count,
  flag,
  KEYS_AND_VALUES,
  listOf,
  oneOf,
  optional,
  required,
  text,
  words,
} from "./values.ts";

export const verdict = oneOf("deny", "ask", "warn");

const worktree = oneOf("main", "linked");
const globsByName = v.record(text, v.union([alternatives, v.boolean()], "must be text"), "must map names to globs");

const oneOrMore = <Item extends v.GenericSchema>(item: Item) =>
  v.union([v.pipe(listOf(item), v.minLength(1, "must not be an empty list")), item], KEYS_AND_VALUES);

const conditions = {
  branch: optional(alternatives, "Globs, of which one must match the git branch that is checked out."),
  worktree: optional(worktree, "The main checkout, or a linked worktree."),
  changed: optional(alternatives, "Globs, of which one must match a file that the commit, turn or branch changes."),
};
const via = optional(alternatives, "A program through which it is done, such as uv, pnpm or ssh.");

const commandPattern = {
  program: optional(alternatives, "The program's name, such as npm."),
  subcommand: optional(alternatives, 'Its subcommand, such as install or "compose down".'),
  flags: optional(alternatives, 'Options, such as --force. Those in one text, such as "-r -f", must all be there.'),
  args: optional(alternatives, "Globs, of which one must match an operand."),
  pattern: optional(alternatives, "A regular expression, searched for in its arguments and the text that it is fed."),
  text: optional(alternatives, "A regular expression, searched for in its commit message, or PR title and body."),
  env: optional(globsByName, "Variables, each with a glob for its value."),
  folder: optional(alternatives, "Globs for the folder that it runs in."),
  via,
  ...conditions,
};
const command = v.strictObject({
  ...commandPattern,
  remote: optional(flag, "Also match it behind ssh, docker exec and the like."),
  except: optional(v.strictObject(commandPattern), "Calls to leave alone."),
});

const toolPattern = {
  server: optional(alternatives, "Globs for the MCP server's name."),
  name: optional(alternatives, "Globs for the tool's name."),
  input: optional(globsByName, "Arguments, each with a glob for its value. Write a nested one as a.b."),
};

const except = optional(words, "Globs for files to leave alone.");
const timeout = optional(
  v.pipe(count, v.maxValue(MAX_GATE_SECONDS, `must be ${MAX_GATE_SECONDS} or less`)),
  "The seconds that `run` may take.",
);
const moment = v.union([v.literal(true), v.strictObject(conditions)], `must be true, or ${KEYS_AND_VALUES}`);

const where = { branch: v.optional(text), worktree: v.optional(worktree) };
const steps = [
  text,
  v.strictObject({ command: text, ...where }),
  v.strictObject({ read: text, ...where }),
  v.strictObject({ write: text, before: v.optional(v.string()), after: v.optional(v.string()), ...where }),
  v.strictObject({ tool: text, server: v.optional(text), input: v.optional(v.unknown()), ...where }),
] as const;
const STEP_FORMS = "must be text, { command }, { read: FILE }, { write: FILE, before, after } or { tool, input }";
const example = v.union([...steps, listOf(v.union(steps, STEP_FORMS))], `${STEP_FORMS}, or a list of these`);

export const RULE_SCHEMA = v.strictObject({
  id: required(
    v.pipe(v.string("must be text"), v.regex(/^[^\s/]+$/, "must be one word with no slash")),
    "The rule's name, shown in every message.",
  ),
  verdict: optional(verdict, "deny (the default), ask or warn."),
  locked: optional(flag, "In a pack or a plugin: a project cannot loosen this rule."),
  message: required(text, "What the agent is told: why, and what to do instead."),
  command: optional(
    oneOrMore(command),
    "Stops a command, or any in a list. Each key takes one value or a list of alternatives, and all that are given must match.",
  ),
  path: optional(
    v.strictObject({
      files: required(alternatives, "Globs, relative to the project."),
      except,
      access: optional(
        oneOf("write", "create", "modify", "read", "delete", "stage", "any"),
        "write (the default) covers creating and deleting too.",
      ),
      via,
      ...conditions,
    }),
    "Stops the use of a file.",
  ),
  edit: optional(
    v.strictObject({
      files: optional(alternatives, "Globs, relative to the project. The default is every file."),
      except,
      pattern: optional(alternatives, "A JavaScript regular expression. Start it with (?i) to ignore case."),
      run: optional(text, "A linter's command line, with {file} for the changed file."),
      timeout,
      ...conditions,
    }),
    "Stops an edit that leaves a file with more matches of a pattern, or with new findings of a linter.",
  ),
  tool: optional(
    v.strictObject({
      ...toolPattern,
      except: optional(v.strictObject(toolPattern), "Calls to leave alone."),
      ...conditions,
    }),
    "Stops an MCP tool, or another tool of the client's.",
  ),
  stop: optional(moment, "Stops the agent from ending a turn in which files changed."),
  start: optional(moment, "Speaks at the start of a session."),
  unless: optional(
    v.strictObject({
      passed: optional(oneOrMore(command), "A command that the agent has run with success, on the files as they are."),
      run: optional(text, "A command line that the hook runs, and that must succeed."),
      since_change_of: optional(
        alternatives,
        "Globs for the files whose change outdates a result. The default is all.",
      ),
      timeout,
      reuse: optional(flag, "false runs it every time, for a check of something other than the files."),
      via,
      ...conditions,
    }),
    "Lifts the rule while all of this holds.",
  ),
  once: optional(flag, "The rule speaks once in a session."),
  examples: optional(
    v.strictObject({ stops: v.optional(listOf(example)), passes: v.optional(listOf(example)) }),
    "Run by `rulesmith test`. Text is a command; for an edit rule it is added text, and for a path rule it may be a path. A list is a sequence.",
  ),
  source: optional(
    v.strictObject({ file: text, line: v.optional(count), text }),
    "The sentence of prose that the rule was made from.",
  ),
});

export type RuleEntry = v.InferOutput<typeof RULE_SCHEMA>;
export type CommandEntry = v.InferOutput<typeof command>;
