import * as v from "valibot";
import { suggest } from "../lib/suggest.ts";
import { type KeyPath, ValueError } from "./value-error.ts";
import { KEYS_AND_VALUES } from "./values.ts";

type Issue = v.BaseIssue<unknown>;
/** The parts of a valibot schema that lead to its children. */
interface SchemaNode {
  wrapped?: SchemaNode;
  entries?: Record<string, SchemaNode>;
  item?: SchemaNode;
  options?: SchemaNode[];
}

/** The keys that an object may have at this path. */
function keysAt(node: SchemaNode | undefined, at: KeyPath): string[] {
  if (!node) return [];
  if (node.wrapped) return keysAt(node.wrapped, at);
  if (node.options) return node.options.flatMap((option) => keysAt(option, at));
  const [key, ...rest] = at;
  if (node.item && typeof key === "string") return [];
  return key === undefined ? Object.keys(node.entries ?? {}) : keysAt(node.item ?? node.entries?.[key], rest);
}

const keyPath = (issue: Issue): KeyPath => (issue.path ?? []).map(({ key }) => key as string | number);
const isAboutKey = (issue: Issue): boolean => issue.type === "strict_object" && issue.path?.at(-1)?.origin === "key";
const isUnknownKey = (issue: Issue): boolean => isAboutKey(issue) && issue.expected === "never";

/** Where a value may be one object or a list of them, the fault lies inside the form that was written. */
function withinForm(issue: Issue): Issue {
  const isList = Array.isArray(issue.input);
  const forms = issue.type === "union" && issue.message.endsWith(KEYS_AND_VALUES) ? (issue.issues ?? []) : [];
  const inner = forms.filter(({ path }) => path && (path[0].type === "array") === isList);
  const first = inner.find(isUnknownKey) ?? inner[0];
  return first ? withinForm({ ...first, path: [...(issue.path ?? []), ...(first.path ?? [])] } as Issue) : issue;
}

function toValueError(issue: Issue, schema: SchemaNode): ValueError {
  const at = keyPath(issue);
  const name = at.findLast((key) => typeof key === "string");
  if (isUnknownKey(issue)) {
    return new ValueError(
      at,
      `\`${name}\` is not a known key.${suggest(String(name), keysAt(schema, at.slice(0, -1)))}`,
    );
  }
  if (isAboutKey(issue)) return new ValueError(at, `\`${name}\` is missing.`);
  const stray = issue.issues
    ?.filter(isUnknownKey)
    .find((each) => !keysAt(schema, at).includes(String(keyPath(each)[0])));
  if (stray) return toValueError({ ...stray, path: [...(issue.path ?? []), ...(stray.path ?? [])] } as Issue, schema);
  const subject = name === undefined ? "It" : `${typeof at.at(-1) === "number" ? "An entry of " : ""}\`${name}\``;
  const requirement = issue.type === "strict_object" ? KEYS_AND_VALUES : issue.message;
  return new ValueError(
    at,
    `${subject} ${requirement}${typeof issue.input === "string" ? `, not ${issue.received}` : ""}.`,
  );
}

/** The data, if it fits the schema. A misspelt key is reported before the key that it leaves missing. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  if (Array.isArray(data)) throw new ValueError([], "It must hold keys and values, not a list.");
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  const issues = result.issues.map(withinForm);
  throw toValueError(issues.find(isUnknownKey) ?? (issues[0] as Issue), schema as SchemaNode);
}
