import * as v from "valibot";
import { RULE_SCHEMA, verdict } from "./rule-schema.ts";
import { SETTING_SCHEMAS } from "./settings.ts";
import { listOf, optional, required, text, words } from "./values.ts";

export const POLICY_VERSION = 1;

const exception = v.strictObject({
  rule: required(text, "The id of one rule."),
  command: optional(text, "One exact command."),
  like: optional(text, "A push or a skipped hook in its short form, such as git push origin main."),
  path: optional(text, "A glob, relative to the project."),
  host: optional(text, "A host, or a glob such as *.example.com."),
  tool: optional(text, "A tool, as NAME or SERVER/NAME, or a glob."),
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
  extends: optional(
    v.union([text, listOf(text)], "must be text, or a list of texts"),
    "Policies to build on: a path, git+URL#REF, or an installed npm package. `rulesmith init` copies them.",
  ),
  locked: optional(words, "In a pack or a plugin: built-in packs or rules that a project cannot loosen."),
  disable: optional(words, "Packs or rules to switch off."),
  enable: optional(words, "Packs or rules to switch on."),
  verdicts: optional(v.record(text, verdict, "must map rule ids to verdicts"), "A changed verdict for a pack or rule."),
  ...SETTING_SCHEMAS,
  rules: optional(listOf(RULE_SCHEMA), "The project's own rules."),
  exceptions: optional(listOf(exception), "Narrow exceptions, as `rulesmith allow` writes them."),
});

export type PolicyFile = v.InferOutput<typeof POLICY_SCHEMA>;
export type ExceptionEntry = v.InferOutput<typeof exception>;
