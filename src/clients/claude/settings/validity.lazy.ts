import { entryOf, isObject, valueAt } from "../../../lib/table.ts";
import type { Json } from "../../protocol/setup.ts";
import strictSettings from "./strict-settings.txt";

type Value = Json | undefined;

const isText = (value: Value): boolean => typeof value === "string";

/** Each kind of value: how to say it, and how to know it. Any other kind is a list of words, as in `a|b`. */
const KINDS: Record<string, [string, (value: Value) => boolean]> = {
  text: ["a string", isText],
  flag: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number", (value) => typeof value === "number"],
  days: ["a whole number above 0", (value) => Number.isInteger(value) && Number(value) > 0],
  seconds: ["a number above 0", (value) => typeof value === "number" && value > 0],
  list: ["a list", Array.isArray],
  texts: ["a list of strings", (value) => Array.isArray(value) && value.every(isText)],
  object: ["an object", isObject],
  command: [
    '{"type": "command", "command": "…"}',
    (value) => isObject(value) && value.type === "command" && isText(value.command),
  ],
  plugins: [
    "an object of true or false values",
    (value) =>
      isObject(value) && Object.values(value).every((each) => typeof each === "boolean" || Array.isArray(each)),
  ],
  attribution: ["an object, or false", (value) => isObject(value) || typeof value === "boolean"],
  absent: ['inside "hooks"', () => false],
};

/** Each type of hook, with the fields that it cannot do without. */
const HOOK_TYPES: Record<string, string[]> = {
  command: ["command"],
  prompt: ["prompt"],
  agent: ["prompt"],
  http: ["url"],
  mcp_tool: ["server", "tool"],
};
const HOOK_FIELDS = { timeout: "seconds", if: "text", statusMessage: "text", once: "flag" };
const COMMAND_FIELDS = { args: "texts", async: "flag", onFailure: "continue|block", shell: "bash|powershell" };
/** A malformed hook for any other event is merely skipped. */
const STRICT_EVENTS = ["PreToolUse", "PermissionRequest"];

function required(name: string, value: Value, kind: string): string[] {
  const words: Value[] = kind.split("|");
  const [wanted, fits] = KINDS[kind] ?? [words.map((word) => `"${word}"`).join(" or "), (each) => words.includes(each)];
  return fits(value) ? [] : [`\`${name}\` must be ${wanted}`];
}

const optional = (name: string, value: Value, kind: string): string[] =>
  value === undefined ? [] : required(name, value, kind);

function hookFaults(name: string, hook: Json): string[] {
  if (!isObject(hook)) return required(name, hook, "object");
  const needs = entryOf(HOOK_TYPES, String(hook.type));
  if (!needs) return required(`${name}.type`, hook.type, Object.keys(HOOK_TYPES).join("|"));
  const fields = Object.entries({ ...HOOK_FIELDS, ...(hook.type === "command" && COMMAND_FIELDS) });
  return [
    ...needs.flatMap((field) => required(`${name}.${field}`, hook[field], "text")),
    ...fields.flatMap(([field, kind]) => optional(`${name}.${field}`, hook[field], kind)),
  ];
}

function eventFaults(name: string, groups: Value): string[] {
  if (!Array.isArray(groups)) return optional(name, groups ?? undefined, "list");
  return groups.flatMap((group, index) => {
    const at = `${name}[${index}]`;
    if (!isObject(group)) return required(at, group, "object");
    const hooks = Array.isArray(group.hooks)
      ? group.hooks.flatMap((hook, inner) => hookFaults(`${at}.hooks[${inner}]`, hook))
      : required(`${at}.hooks`, group.hooks, "list");
    return [...optional(`${at}.matcher`, group.matcher, "text"), ...hooks];
  });
}

const settingAt = (settings: unknown, name: string) => valueAt(settings, ...name.split(".")) as Value;

/** The settings that the client checks strictly, each with its kind. */
const strictKinds = (): { name: string; kind: string }[] =>
  [...strictSettings.matchAll(/^([\w|-]+): (.*(?:\r?\n .*)*)/gm)].flatMap(([, kind = "", names = ""]) =>
    names.split(/\s+/).map((name) => ({ name, kind })),
  );

/** The values for which the client would ignore this whole file, without a word in a headless run. */
export const invalidValues = (settings: unknown): string[] => [
  ...strictKinds().flatMap(({ name, kind }) => optional(name, settingAt(settings, name), kind)),
  ...STRICT_EVENTS.flatMap((event) => eventFaults(`hooks.${event}`, settingAt(settings, `hooks.${event}`))),
];
