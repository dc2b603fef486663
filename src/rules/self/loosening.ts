import type { TextChange } from "../../core/rule.ts";
import { isObject } from "../../lib/table.ts";

/** How a hook's command, or a git hook, starts Guard. */
const RUNS_GUARD = /rulesmith(?:\.cjs|\b["']? +(?:hook|scan)\b)/;

/** Settings that stop a client's hooks or turn them to another policy, as `flatten` spells them. */
const SWITCHES = [
  /^(?:disableAllHooks|allowManagedHooksOnly)=(?!false|null)/,
  /^(?:hooksConfig\.enabled|hooks\.enabled|tools\.enableHooks)=false/,
  /^hooks(?:Config)?\.disabled=.*rulesmith/,
  /^env\.(?:HOME|XDG_CONFIG_HOME|XDG_CACHE_HOME|CLAUDE_PROJECT_DIR|CLAUDE_CODE_SIMPLE|CLAUDE_CODE_SAFE_MODE)=/,
  /^env\.NODE_OPTIONS=.*(?:--require|--import|-r )/,
  /^(?:features\.(?:codex_)?hooks|hooks\..*\.enabled)=false/,
  /^features=.*hooks\s*=\s*false/,
];

type Json = Record<string, unknown>;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const parseLoosely = (text: string): unknown =>
  parse(text) ?? parse(text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|,(?=\s*[}\]])/g, "$1"));

/** Every value as `a.b=value`. The entries of a list share its key. */
function flatten(value: unknown, at = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((entry) => flatten(entry, at));
  if (!isObject(value)) return [`${at}=${value}`];
  return Object.entries(value).flatMap(([key, entry]) => flatten(entry, at ? `${at}.${key}` : key));
}

function flattenToml(text: string): string[] {
  let table = "";
  return text.split("\n").flatMap((line) => {
    const header = /^\s*\[+([^\]]*)\]/.exec(line)?.[1];
    if (header) table = `${header.trim()}.`;
    const [, key, value] = /^\s*([\w.-]+)\s*=\s*(.*)/.exec(line) ?? [];
    return key ? `${table}${key}=${value}` : [];
  });
}

/** Each hook that runs Guard, with all that decides when and how: its event, its group's matcher and its own fields. */
function hookEntries(value: unknown, context: string): string[] {
  if (Array.isArray(value)) return value.flatMap((entry) => hookEntries(entry, context));
  if (!isObject(value)) return [];
  const own = flatten({ ...value, hooks: [] })
    .sort()
    .join("\n");
  const { command, bash } = value;
  return RUNS_GUARD.test(`${command} ${bash}`)
    ? [`${context}\n${own}`]
    : hookEntries(value.hooks, `${context}\n${own}`);
}

const hooksOf = (settings: unknown): [string, unknown][] =>
  isObject(settings) && isObject(settings.hooks) ? Object.entries(settings.hooks) : [];

const guardEntries = (settings: unknown): string[] =>
  hooksOf(settings).flatMap(([event, groups]) => hookEntries(groups, event));

/** The values for which Claude Code drops a whole file, hooks and all, without a word. */
function invalidKeys(settings: unknown): string[] {
  const { model, permissions, env, hooks } = settings as Json;
  const lists = isObject(permissions) ? [permissions.allow, permissions.ask, permissions.deny] : [];
  const groups = isObject(hooks) && Array.isArray(hooks.PreToolUse) ? hooks.PreToolUse : [];
  const isHook = (hook: unknown) => isObject(hook) && (hook.type === "command" ? "command" in hook : "type" in hook);
  const faults = {
    model: model !== undefined && typeof model !== "string" && !isObject(model),
    env: env !== undefined && !isObject(env),
    permissions:
      (permissions !== undefined && !isObject(permissions)) ||
      lists.some((list) => list !== undefined && !Array.isArray(list)),
    "hooks.PreToolUse": groups.some((group) => !Array.isArray(group?.hooks) || !group.hooks.every(isHook)),
  };
  return Object.entries(faults).flatMap(([key, isFaulty]) => (isFaulty ? key : []));
}

const firstMissing = (these: string[], from: string[]): string | undefined =>
  these.find((each) => !from.includes(each));

function newSwitch(before: string[], after: string[]): string | undefined {
  const added = firstMissing(
    after.filter((setting) => SWITCHES.some((each) => each.test(setting))),
    before,
  );
  return added && `set \`${added.split("=")[0]}\`, which can switch Guard off`;
}

function jsonLoosening({ before, after }: TextChange, isOwnDenial: (entry: string) => boolean): string | undefined {
  const [old, next] = [parseLoosely(before), parseLoosely(after)];
  // A file that is broken already, or an edit whose text could not be placed in it.
  if (old === undefined && holdsGuard(before) && guardEntries(next).length === 0) {
    return "touch Guard's hooks in a way that cannot be worked out";
  }
  const entries = guardEntries(old);
  const isBroken = !isObject(next) || (parse(after) === undefined && parse(before) !== undefined);
  if (entries.length > 0 && isBroken) return "leave it without plain JSON, which drops Guard's hooks";
  if (firstMissing(entries, guardEntries(next))) return "change or remove one of Guard's hooks";
  const invalid = entries.length > 0 && firstMissing(invalidKeys(next), invalidKeys(old));
  if (invalid) return `give \`${invalid}\` an invalid value, which drops Guard's hooks`;
  const [had, has] = [flatten(old), flatten(next)];
  const denials = had.flatMap((setting) => /^permissions\.deny=(.*)/.exec(setting)?.[1] ?? []).filter(isOwnDenial);
  const lifted = denials.find((entry) => !has.includes(`permissions.deny=${entry}`));
  if (lifted) return `remove Guard's entry \`${lifted}\` from the deny list`;
  if (next === undefined && mentionsSwitch(after) && !mentionsSwitch(before)) return "switch all hooks off";
  return newSwitch(had, has);
}

export const holdsGuard = (text = ""): boolean => RUNS_GUARD.test(text);

export const mentionsSwitch = (text: string): boolean => /disableAllHooks\W{1,8}true/i.test(text);

/** What a change of a settings file, a plugin or a git hook would do to weaken Guard, if anything. */
export function loosening(change: TextChange, isOwnDenial: (entry: string) => boolean): string | undefined {
  const { path, before, after } = change;
  if (/\.jsonc?$/i.test(path)) return jsonLoosening(change, isOwnDenial);
  const lines = (text: string) => text.split("\n").map((line) => line.trim());
  // A plugin is all Guard's. In a script or a TOML file only the lines that run it are.
  const isPlugin = /\.[cm]?[jt]s$/.test(path) && holdsGuard(before);
  const isChanged = isPlugin
    ? before.trim() !== after.trim()
    : firstMissing(lines(before).filter(holdsGuard), lines(after));
  if (isChanged) return "change or remove one of Guard's hooks";
  return path.endsWith(".toml") ? newSwitch(flattenToml(before), flattenToml(after)) : undefined;
}
