import { toJsonSchema } from "@valibot/to-json-schema";
import { formatJson } from "../lib/json-format.ts";
import { POLICY_SCHEMA } from "./schema.ts";
import starter from "./starter.yaml";
import appsScriptLines from "./starter-apps-script.yaml";

/** The starter policy looks for its JSON Schema beside itself, under this name. */
export const SCHEMA_NAME = "policy.schema.json";

/** A new project's policy: short, and nearly all comments. */
export const starterPolicy = ({ appsScript = false } = {}): string =>
  appsScript ? starter.replace(/^version: .*\n\n/m, (line) => `${line}${appsScriptLines}\n`) : starter;

/** The text of the JSON Schema, for editors. */
export const policyJsonSchema = (): string => formatJson({ title: "rulesmith policy", ...toJsonSchema(POLICY_SCHEMA) });
