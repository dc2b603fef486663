import { findPhrase } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { parseJson } from "../../lib/read.ts";
import { isObject } from "../../lib/table.ts";

/** A request of `gh api` that changes something. */
export interface ApiWrite {
  /** The method and the path, with `repo` in place of `repos/OWNER/NAME`: `DELETE repo/releases/1`. */
  route: string;
  /** Undefined where the request has no such field, and `UNKNOWN` where its body cannot be seen. */
  field(name: string): string | undefined;
  /** All the fields that can be seen. */
  fields: Map<string, string>;
  /** The text of a GraphQL mutation, or else empty. */
  mutation: string;
}

const keyAndValue = (field: string): [string, string] => {
  const [key = "", value = ""] = field.split(/=(.*)/s);
  return [key, value];
};

/** The leaves of a JSON object, by their own keys. */
function jsonFields(text: string | undefined): [string, string][] | undefined {
  const leaves = (value: unknown): [string, string][] =>
    Object.entries(isObject(value) ? value : {}).flatMap(([key, inner]) =>
      isObject(inner) ? leaves(inner) : [[key, String(inner)]],
    );
  const json = parseJson(text?.replaceAll(UNKNOWN, "\\u0000"));
  return json === undefined ? undefined : leaves(json);
}

export function apiWriteOf(call: Call): ApiWrite | undefined {
  if (call.subcommand !== "api") return undefined;
  const given = call.values("--raw-field", "--field").map(keyAndValue);
  const [input] = call.values("--input");
  const method = call.values("--method").at(-1)?.toUpperCase() ?? (given.length > 0 || input ? "POST" : "GET");
  if (method === "GET" || method === "HEAD") return undefined;

  const [endpoint = "", query] = (call.operands[0] ?? "").split("?");
  const path = endpoint
    .replace(/^(?:https?:\/\/[^/]+(?:\/api\/v3)?)?\/?|\/$/g, "")
    .replace(
      /^(?:repos\/(?:\0\/(?=(?:git|contents|branches|rulesets|releases|actions|merges|environments|issues|pulls|labels|subscription|pages|topics|transfer|dispatches|vulnerability-alerts)\b)|\0$|[^/]+\/[^/]+\/?)|repositories\/[^/]+\/?)/,
      "repo/",
    )
    .replace(/\/$/, "");
  const body = input === undefined ? [] : jsonFields(input === "-" ? call.stdin : undefined);
  const fields = new Map([...new URLSearchParams(query), ...given, ...(body ?? [])]);
  const text = path === "graphql" ? (fields.get("query") ?? "") : "";
  return {
    route: `${method} ${path}`,
    field: (name) => fields.get(name) ?? (body ? undefined : UNKNOWN),
    fields,
    mutation: /\bmutation\b/.test(text) ? text : "",
  };
}

/** Whether a call of `gh api` takes one of these routes, or runs one of these GraphQL mutations. */
export function writesTo(call: Call, routes: RegExp, mutations?: RegExp): boolean {
  const write = apiWriteOf(call);
  // A mutation's name inside a string, such as a comment's body, is mere text.
  return (
    write !== undefined &&
    (routes.test(write.route) || mutations?.test(write.mutation.replace(/"[^"]*"/g, "")) === true)
  );
}

/** Stands for the repository's default branch. No branch can have this name. */
export const DEFAULT_BRANCH = ":default";

/** The branch that a request would move, commit to, rename or delete. */
export function branchWrittenBy({ route, field, fields, mutation }: ApiWrite): string | undefined {
  if (/^(?:PUT|DELETE) repo\/contents\//.test(route))
    return field("branch")?.replace(/^refs\/heads\//, "") ?? DEFAULT_BRANCH;
  if (route === "POST repo/merges") return field("base");
  if (/\bcreateCommitOnBranch\s*\(/.test(mutation)) {
    const [, literal, variable = ""] = /\bbranchName\s*:\s*(?:"([^"]*)"|\$(\w+))/.exec(mutation) ?? [];
    return literal ?? fields.get(variable) ?? [...fields].find(([key]) => key.includes("branchName"))?.[1] ?? UNKNOWN;
  }
  const [, moved, renamed] =
    /^(?:PATCH|POST|DELETE) repo\/(?:git\/refs\/heads\/(.+)|branches\/(.+)\/rename)$/.exec(route) ?? [];
  return (moved ?? renamed)?.replaceAll("%2F", "/");
}

/** The workflow, or the event for workflows, that a call would start, with its inputs. */
function runOf(call: Call): { name: string; inputs: [string, string][] } | undefined {
  const typed = findPhrase(call, "workflow run");
  if (typed) {
    const piped = call.has("--json") ? (jsonFields(call.stdin) ?? []) : [];
    const inputs = [...call.values("--raw-field", "--field").map(keyAndValue), ...piped];
    return { name: typed.rest[0] ?? "a workflow", inputs };
  }
  const write = apiWriteOf(call);
  const found = /^POST repo\/(?:actions\/workflows\/(.+)\/)?dispatches$/.exec(write?.route ?? "");
  if (!write || !found) return undefined;
  return {
    name: found[1] ?? write.field("event_type") ?? "",
    inputs: [...write.fields].filter(([key]) => key !== "ref"),
  };
}

const SHIPS = /deploy|publish|release/i;
const OFF = /^(?:false|no|0|)$/i;

/** The name of the workflow that a call would start, if that name or an input says deploy, publish or release. */
export function shippingRunOf(call: Call): string | undefined {
  const run = runOf(call);
  const inputs = run?.inputs.filter(([, value]) => !OFF.test(value)) ?? [];
  if (!run || inputs.some(([key]) => /dry.?run/i.test(key))) return undefined;
  const asksToShip = ([key, value]: [string, string]): boolean =>
    !/skip|\bno.|branch|\bref\b/i.test(key) && (SHIPS.test(key) || (SHIPS.test(value) && !/[\s/]/.test(value)));
  return SHIPS.test(run.name) || inputs.some(asksToShip) ? run.name : undefined;
}
