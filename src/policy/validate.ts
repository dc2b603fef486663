import * as v from "valibot";
import { Fault, type KeyPath, suggest } from "./fault.ts";

type Issue = v.BaseIssue<unknown>;
/** The parts of a valibot schema that lead to its children. */
interface Node {
  wrapped?: Node;
  entries?: Record<string, Node>;
  item?: Node;
  options?: Node[];
}

/** The keys that an object may have at this place. */
function keysAt(node: Node | undefined, at: KeyPath): string[] {
  if (!node) return [];
  if (node.wrapped) return keysAt(node.wrapped, at);
  if (node.options) return node.options.flatMap((option) => keysAt(option, at));
  const [key, ...rest] = at;
  return key === undefined ? Object.keys(node.entries ?? {}) : keysAt(node.item ?? node.entries?.[key], rest);
}

const pathOf = (issue: Issue): KeyPath => (issue.path ?? []).map(({ key }) => key as string | number);
const isAboutKey = (issue: Issue): boolean => issue.type === "strict_object" && issue.path?.at(-1)?.origin === "key";
const isUnknownKey = (issue: Issue): boolean => isAboutKey(issue) && issue.expected === "never";

function faultOf(issue: Issue, schema: Node): Fault {
  const at = pathOf(issue);
  const name = at.findLast((key) => typeof key === "string");
  if (isUnknownKey(issue)) {
    return new Fault(at, `\`${name}\` is not a known key.${suggest(String(name), keysAt(schema, at.slice(0, -1)))}`);
  }
  if (isAboutKey(issue)) return new Fault(at, `\`${name}\` is missing.`);
  const stray = issue.issues
    ?.filter(isUnknownKey)
    .find((each) => !keysAt(schema, at).includes(String(pathOf(each)[0])));
  if (stray) return faultOf({ ...stray, path: [...(issue.path ?? []), ...(stray.path ?? [])] } as Issue, schema);
  const subject = name === undefined ? "It" : `${typeof at.at(-1) === "number" ? "An entry of " : ""}\`${name}\``;
  const demand = issue.type === "strict_object" ? "must hold keys and values" : issue.message;
  return new Fault(at, `${subject} ${demand}${typeof issue.input === "string" ? `, not ${issue.received}` : ""}.`);
}

/** The data, if it fits the schema. A misspelt key is reported before the key that it leaves missing. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  if (Array.isArray(data)) throw new Fault([], "It must hold keys and values, not a list.");
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  throw faultOf(result.issues.find(isUnknownKey) ?? result.issues[0], schema as Node);
}
