import * as v from "valibot";
import { SETTING_SCHEMAS } from "./settings.ts";
import { alternatives, count, listOf, oneOf, optional, required, text, words } from "./values.ts";

export const POLICY_VERSION = 1;

const verdict = oneOf("deny", "ask", "warn");

const commandPattern = {
  program: optional(alternatives, "The program's name, such as npm."),
  subcommand: optional(alternatives, 'Its subcommand, such as install or "compose down".'),
  flags: optional(alternatives, 'Options, such as --force. Those in one text, such as "-r -f", must all be there.'),
  args: optional(alternatives, "Globs, of which one must match an operand."),
  pattern: optional(alternatives, "A regular expression, searched for in its arguments and the text that it is fed."),
  branch: optional(alternatives, "Globs, of which one must match the git branch that is checked out."),
};
const except = optional(words, "Globs for files to leave alone.");

const example = v.union(
  [
    text,
    v.strictObject({ command: text, branch: v.optional(text) }),
    v.strictObject({ read: text }),
    v.strictObject({ write: text, before: v.optional(v.string()), after: v.optional(v.string()) }),
  ],
  "must be text, { command }, { read: FILE } or { write: FILE, before, after }",
);

export const RULE_SCHEMA = v.strictObject({
  id: required(
    v.pipe(v.string("must be text"), v.regex(/^[^\s/]+$/, "must be one word with no slash")),
    "The rule's name, shown in every message.",
  ),
  verdict: optional(verdict, "deny (the default), ask or warn."),
  message: required(text, "What the agent is told: why, and what to do instead."),
  command: optional(
    v.strictObject({
      ...commandPattern,
      except: optional(v.strictObject(commandPattern), "Calls to leave alone."),
    }),
    "Stops a command. Each key takes one value or a list of alternatives, and all that are given must match.",
  ),
  path: optional(
    v.strictObject({
      files: required(alternatives, "Globs, relative to the project."),
      except,
      access: optional(
        oneOf("write", "create", "read", "delete", "any"),
        "write (the default) covers creating and deleting too.",
      ),
    }),
    "Stops the use of a file.",
  ),
  edit: optional(
    v.strictObject({
      files: optional(alternatives, "Globs, relative to the project. The default is every file."),
      except,
      pattern: required(alternatives, "A JavaScript regular expression. Start it with (?i) to ignore case."),
    }),
    "Stops an edit that leaves a file with more matches of a pattern than it had.",
  ),
  examples: optional(
    v.strictObject({ stops: v.optional(listOf(example)), passes: v.optional(listOf(example)) }),
    "Run by `rulesmith test`. Text is a command; for an edit rule it is added text, and for a path rule it may be a path.",
  ),
  source: optional(
    v.strictObject({ file: text, line: v.optional(count), text }),
    "The sentence of prose that the rule was made from.",
  ),
});

const exception = v.strictObject({
  rule: required(text, "The id of one rule."),
  command: optional(text, "One exact command."),
  path: optional(text, "A glob, relative to the project."),
  host: optional(text, "A host, or a glob such as *.example.com."),
  reason: required(text, "Why it is safe."),
  expires: optional(
    v.pipe(v.string("must be a date"), v.isoDate("must be a date such as 2030-01-31")),
    "The last day on which it holds (UTC).",
  ),
});

export const POLICY_SCHEMA = v.strictObject({
  version: optional(
    v.picklist([POLICY_VERSION, String(POLICY_VERSION)], `must be ${POLICY_VERSION}`),
    "The version of this format.",
  ),
  disable: optional(words, "Packs or rules to switch off."),
  enable: optional(words, "Packs or rules to switch on."),
  verdicts: optional(v.record(text, verdict, "must map rule ids to verdicts"), "A changed verdict for a pack or rule."),
  ...SETTING_SCHEMAS,
  rules: optional(listOf(RULE_SCHEMA), "The project's own rules."),
  exceptions: optional(listOf(exception), "Narrow exceptions, as `rulesmith allow` writes them."),
});

export type PolicyFile = v.InferOutput<typeof POLICY_SCHEMA>;
export type RuleEntry = v.InferOutput<typeof RULE_SCHEMA>;
export type ExceptionEntry = v.InferOutput<typeof exception>;
