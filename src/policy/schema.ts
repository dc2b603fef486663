import * as v from "valibot";

export const POLICY_VERSION = 1;

const text = v.pipe(v.string("must be text"), v.regex(/\S/, "must not be empty"));
const wholeFrom = (least: number) =>
  v.pipe(
    v.number("must be a number"),
    v.integer("must be a whole number"),
    v.minValue(least, `must be ${least} or more`),
  );
const count = wholeFrom(1);
const innerFolder = v.pipe(
  v.string("must be text"),
  v.regex(/^(?![/~]|(?:.*\/)?\.\.(?:\/|$))\S/, "must be a folder inside the project"),
);
const flag = v.boolean("must be true or false");
/** YAML reads `777` and `-9` as numbers. */
const word = v.union([text, v.number()], "must be text");
const listOf = <Item extends v.GenericSchema>(item: Item) => v.array(item, "must be a list");
const words = v.union([word, listOf(word)], "must be text, or a list of texts");
const alternatives = v.union(
  [word, v.pipe(listOf(word), v.minLength(1, "must not be an empty list"))],
  "must be text, or a list of texts",
);
const oneOf = <const Options extends string[]>(...options: Options) =>
  v.picklist(options, `must be one of ${options.join(", ")}`);
const verdict = oneOf("deny", "ask", "warn");
const required = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.pipe(schema, v.description(description));
const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(required(schema, description));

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

const role = v.strictObject({
  name: text,
  folder_suffixes: optional(words, "A clone whose folder name ends so has this role."),
  when_set: optional(words, "A session with one of these variables set has this role."),
  sees: optional(words, "Globs for the names of the prompts that it sees. The default is all."),
});

export const POLICY_SCHEMA = v.strictObject({
  version: optional(
    v.picklist([POLICY_VERSION, String(POLICY_VERSION)], `must be ${POLICY_VERSION}`),
    "The version of this format.",
  ),
  protected_branches: optional(words, "Branches that no agent may push to. [] protects none."),
  disable: optional(words, "Packs or rules to switch off."),
  enable: optional(words, "Packs or rules to switch on, such as apps-script."),
  verdicts: optional(v.record(text, verdict, "must map rule ids to verdicts"), "A changed verdict for a pack or rule."),
  secret_files: optional(words, "More secret files. A bare name matches in any folder."),
  allowed_hosts: optional(words, "Hosts that may be written to without a question."),
  wrappers: optional(
    listOf(
      v.union(
        [text, v.strictObject({ command: text, remote: v.optional(flag) })],
        "must be text, or { command, remote }",
      ),
    ),
    'More commands that run the rest of their line, such as "doppler run".',
  ),
  production_words: optional(words, "More words that name production in a deploy."),
  static_deny: optional(words, "More entries for the client's own deny list, which `rulesmith init` keeps in step."),
  apps_script: v.optional(
    v.strictObject({ env_module: optional(words, "The files that may use script properties and ids directly.") }),
  ),
  inbox: v.optional(
    v.strictObject({
      folder: optional(innerFolder, "Where prompts are kept."),
      show: optional(wholeFrom(0), "How many prompts a session is shown."),
      heading_length: optional(count, "Headings are cut to this many characters."),
      prefixes: optional(words, "Stock words to drop from the start of a heading."),
      roles: optional(listOf(role), "The first that fits the clone is taken; any other clone is main."),
    }),
  ),
  context: v.optional(
    v.strictObject({
      warn_at: optional(count, "Warn when the context reaches this many tokens."),
      warn_every: optional(count, "Warn again after this many more."),
    }),
  ),
  instructions: v.optional(
    v.strictObject({
      must_cover: optional(
        v.record(text, words, "must map rule files to globs"),
        "For each path-scoped rule file, the files that it must cover.",
      ),
    }),
  ),
  rules: optional(listOf(RULE_SCHEMA), "The project's own rules."),
  exceptions: optional(listOf(exception), "Narrow exceptions, as `rulesmith allow` writes them."),
});

export type PolicyFile = v.InferOutput<typeof POLICY_SCHEMA>;
export type RuleEntry = v.InferOutput<typeof RULE_SCHEMA>;
export type ExceptionEntry = v.InferOutput<typeof exception>;
export type Words = v.InferOutput<typeof words>;

export const toList = (value: Words | undefined): string[] => [value ?? []].flat().map(String);
