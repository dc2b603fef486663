import path from "node:path";
import type {
  ClientCommand,
  ClientSettings,
  ConfigFile,
  ConfigMeaning,
  InstallTarget,
} from "../../core/client-settings.ts";
import { isObject } from "../../lib/table.ts";
import { runsGuard } from "../../workspace/runtime.ts";
import { parseJsonc, parseToml } from "./parsers.lazy.ts";

export const TRUE = /^(?:1|true|yes|on)$/i;
export const FALSE = /^false$/;

/** A setting that turns hooks off. */
export interface Switch {
  /** Dotted. `*` stands for any text. The items of a list share its key. */
  key: string;
  value: RegExp;
  /** The files in which it is known to work. By default, all. Elsewhere `self` asks about it, and `doctor` is silent. */
  certainIn?: ConfigFile["scope"][];
  /** It does not count when the file's `overriddenBy` has the key too. */
  overridable?: boolean;
}

export interface SettingsSpec extends Pick<ClientSettings, "programs" | "files"> {
  switches?: Switch[];
  /** Values for which the client ignores a whole file. */
  invalidValues?(settings: unknown): string[];
  /** Flags and variables that skip hooks. */
  offFlags?: string[];
  offVariables?: Record<string, RegExp>;
  /** Any other way in which a command skips hooks. */
  skipsHooks?(command: ClientCommand, scope: InstallTarget["scope"]): string | undefined;
}

/** A file that a client reads under one name from both the project's folder and the person's. */
export const inBothScopes = (
  folders: { project: string; user: string },
  name: string,
  facts?: Partial<ConfigFile>,
): ConfigFile[] =>
  (["project", "user"] as const).map((scope) => ({ path: path.join(folders[scope], name), scope, ...facts }));

/** The files that `init` writes hooks to. */
export const installedFiles = (settings: Pick<ClientSettings, "files">, target: InstallTarget): ConfigFile[] =>
  settings.files(target).filter(({ scope, install }) => install && scope === target.scope);

/** The values given to an option, as `--name value` or `--name=value`. */
export const optionValues = (args: readonly string[], ...names: string[]): string[] =>
  args.flatMap((arg, index) => {
    if (names.includes(arg)) return args[index + 1] ?? [];
    return names.flatMap((name) => (arg.startsWith(`${name}=`) ? arg.slice(name.length + 1) : []));
  });

type Setting = [key: string, value: string];

function flatten(value: unknown, key = ""): Setting[] {
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, key));
  if (!isObject(value)) return [[key, String(value)]];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, key ? `${key}.${name}` : name));
}

/** Each hook that runs Guard, spelled out with its event, its group's matcher and its own fields. */
function guardHooks(value: unknown, context: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => guardHooks(item, context));
  if (!isObject(value)) return [];
  const described = [context, ...flatten({ ...value, hooks: [] }).sort()].join("\n");
  return runsGuard(`${value.command} ${value.bash}`) ? [described] : guardHooks(value.hooks, described);
}

function parse(file: ConfigFile, text: string): Pick<ConfigMeaning, "syntax"> & { parsed?: Record<string, unknown> } {
  const found = (parsed: unknown, syntax: "valid" | "lenient" = "valid"): ReturnType<typeof parse> =>
    isObject(parsed) ? { syntax, parsed } : { syntax: "broken" };
  if (file.path.endsWith(".toml")) return found(parseToml(text));
  try {
    return found(JSON.parse(text.trim() || "{}"));
  } catch {
    const withComments = file.comments ? parseJsonc(text, false) : undefined;
    return withComments ? found(withComments) : found(parseJsonc(text, true), "lenient");
  }
}

const keyPattern = (key: string): string => key.replaceAll(".", "\\.").replaceAll("*", ".*");

/** For a text that does not parse, such as an edit that could not be placed: what follows the switch's last name. */
function mentions(text: string, { key }: Switch): Setting[] {
  const name = keyPattern(key.split(".").at(-1) ?? "").replaceAll(".*", "\\S{0,80}");
  return [...text.matchAll(new RegExp(`\\b${name}["']?\\s*[:=][\\s"'[]*([^\\s"',}]*)`, "g"))].map(([, value = ""]) => [
    key,
    value,
  ]);
}

function read(spec: SettingsSpec, file: ConfigFile, text: string): ConfigMeaning {
  if (file.install === "whole") {
    const hooks = runsGuard(text) ? [text.trim()] : [];
    return { syntax: "valid", hooks, denied: [], invalid: [], switchedOff: [], values: new Map() };
  }
  const { syntax, parsed } = parse(file, text);
  const settings = flatten(parsed ?? {});
  const switchedOff = (spec.switches ?? []).flatMap((each) => {
    const pattern = new RegExp(`^${keyPattern(each.key)}$`);
    const certain = each.certainIn?.includes(file.scope) ?? true;
    return (parsed ? settings.filter(([key]) => pattern.test(key)) : mentions(text, each))
      .filter(([, value]) => each.value.test(value))
      .map(([key, value]) => ({ key, value, certain, overriddenBy: each.overridable ? file.overriddenBy : undefined }));
  });
  const section = file.eventsAtTop ? parsed : parsed?.hooks;
  const events = isObject(section) ? Object.entries(section) : [];
  return {
    syntax,
    hooks: events.flatMap(([event, groups]) => guardHooks(groups, event)),
    denied: settings.flatMap(([key, value]) => (key === file.denyList?.at.join(".") ? value : [])),
    invalid: spec.invalidValues?.(parsed) ?? [],
    switchedOff,
    values: new Map(settings),
  };
}

export const defineSettings = (spec: SettingsSpec): ClientSettings => ({
  programs: spec.programs,
  files: spec.files,
  read: (file, text) => read(spec, file, text),
  skipsHooks: (command, scope) =>
    spec.offFlags?.find((flag) => command.args.some((arg) => arg === flag || arg === `${flag}=true`)) ??
    Object.entries(spec.offVariables ?? {}).find(([name, value]) => value.test(command.env[name] ?? ""))?.[0] ??
    spec.skipsHooks?.(command, scope),
});
