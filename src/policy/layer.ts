import type { Exception, Policy, SettingEffects, Trust, UserRule } from "../core/policy.ts";
import { type Folders, fileGlob } from "../lib/glob/file-glob.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import { unique } from "../lib/list.ts";
import { isOfRule, packOf } from "../lib/rule-id.ts";
import { suggest } from "../lib/suggest.ts";
import { isObject } from "../lib/table.ts";
import { compileRule } from "./compile-rule.ts";
import { type ExceptionEntry, POLICY_SCHEMA, POLICY_VERSION, type PolicyFile } from "./schema.ts";
import { DEFAULT_SETTINGS, type LayerSettings, parseSettings } from "./settings.ts";
import { validate } from "./validate.ts";
import { type KeyPath, ValueError } from "./value-error.ts";
import { bareHost, toList } from "./values.ts";

/** What a policy needs to know of a built-in rule. */
export interface BuiltIn extends SettingEffects {
  id: string;
  /** The rule is off until a policy switches it on. */
  optIn?: boolean;
}

export interface LayerOptions extends Folders {
  builtIns: BuiltIn[];
}

export interface LayerSource {
  /** The same for two copies of one pack. */
  id: string;
  /** The file, or "defaults". */
  origin: string;
  trust: Trust;
  /** How messages name a pack under `extends`, or the plugin. Only such a layer can lock a rule. */
  from?: string;
}

/** One policy file, or the defaults, checked and compiled. Each pack that it names is spelt out as rule ids. */
export interface Layer extends LayerSource, Pick<Policy, "rules" | "verdicts" | "exceptions"> {
  /** The ids of this layer and of all that it extends. These alone can loosen what it locks. */
  family: string[];
  locked: string[];
  settings: LayerSettings;
  disable: string[];
  enable: string[];
}

/** Starts a name for the plugin's rule that stays valid where there is no plugin. */
export const PLUGIN_PREFIX = "plugin/";

export const nameOf = ({ from, trust }: LayerSource): string =>
  from ?? (trust === "person" ? "your own policy" : "the project's policy");

function checkVersion(data: unknown): void {
  const version = Number((data as { version?: unknown }).version);
  if (version > POLICY_VERSION) {
    const cause = `This policy is version ${version}, and this rulesmith reads version ${POLICY_VERSION}.`;
    throw new ValueError(["version"], `${cause} Please upgrade rulesmith, then run \`rulesmith init\`.`);
  }
}

/** A top-level key whose entries are all commented out counts as absent. Inside a rule, an empty key stays an error. */
function withoutEmptyKeys(data: unknown): unknown {
  if (!isObject(data)) return data;
  return Object.fromEntries(
    Object.entries(data).filter(([key, value]) => value !== null || !Object.hasOwn(POLICY_SCHEMA.entries, key)),
  );
}

function compileRules({ rules = [] }: PolicyFile, source: LayerSource, options: LayerOptions): UserRule[] {
  const taken = new Set(options.builtIns.map(({ id }) => packOf(id)));
  return rules.map((entry, index) => {
    if (taken.has(entry.id)) {
      throw new ValueError(
        ["rules", index, "id"],
        `\`${entry.id}\` already names a rule or a pack. Choose another id.`,
      );
    }
    taken.add(entry.id);
    return compileRule(entry, source, options, ["rules", index]);
  });
}

function compileException(entry: ExceptionEntry, origin: string, folders: Folders, at: KeyPath): Exception {
  const { command, like, path, host, tool, expires } = entry;
  if ([command, like, path, host, tool].filter(Boolean).length !== 1) {
    throw new ValueError(at, "An exception needs exactly one of `command`, `like`, `path`, `host` and `tool`.");
  }
  if (expires && !new Date(expires).toJSON()?.startsWith(expires)) {
    throw new ValueError([...at, "expires"], `There is no such day as ${expires}.`);
  }
  return {
    ...entry,
    origin,
    path: path ? fileGlob(path, folders) : undefined,
    tool: tool ? wordGlob(tool) : undefined,
    host: host ? wordGlob(bareHost(host)) : undefined,
  };
}

export function readPolicyData(data: unknown): PolicyFile {
  checkVersion(data);
  return validate(POLICY_SCHEMA, withoutEmptyKeys(data));
}

/** The file may name its own rules, the built-in ones, and those of the layers that it extends or that come `before`. */
export function compileLayer(
  file: PolicyFile,
  source: LayerSource,
  { extended, before }: { extended: Layer[]; before: Layer[] },
  options: LayerOptions,
): Layer {
  const { origin } = source;
  const rules = compileRules(file, source, options);
  const inherited = [...before, ...extended].flatMap((layer) => layer.rules);
  const ids = unique([...options.builtIns, ...inherited, ...rules].map(({ id }) => id));
  const idsNamed = (name: string, at: KeyPath): string[] => {
    if (name.startsWith(PLUGIN_PREFIX)) return [name.slice(PLUGIN_PREFIX.length)];
    const named = ids.filter((id) => isOfRule(id, name));
    if (named.length > 0) return named;
    throw new ValueError(at, `\`${name}\` is not a known pack or rule.${suggest(name, [...ids.map(packOf), ...ids])}`);
  };
  const listed = (key: "disable" | "enable" | "locked") =>
    toList(file[key]).flatMap((name, index) => idsNamed(name, [key, index]));
  // A rule's own verdict outranks its pack's.
  const verdicts = Object.entries(file.verdicts ?? {})
    .toSorted(([a], [b]) => Number(ids.includes(a)) - Number(ids.includes(b)))
    .flatMap(([name, verdict]) => idsNamed(name, ["verdicts", name]).map((id) => [id, verdict] as const));
  const exceptions = (file.exceptions ?? []).map((entry, index) => {
    if (ids.includes(entry.rule) || entry.rule.startsWith(PLUGIN_PREFIX)) {
      const rule = entry.rule.replace(PLUGIN_PREFIX, "");
      return compileException({ ...entry, rule }, origin, options, ["exceptions", index]);
    }
    const inPack = ids.filter((id) => packOf(id) === entry.rule);
    const cause =
      inPack.length > 0
        ? `is a pack. Name one of ${inPack.join(", ")}.`
        : `is not a known rule.${suggest(entry.rule, ids)}`;
    throw new ValueError(["exceptions", index, "rule"], `\`${entry.rule}\` ${cause}`);
  });
  const locked = [...listed("locked"), ...(file.rules ?? []).filter((rule) => rule.locked).map(({ id }) => id)];
  return {
    ...source,
    family: [source.id, ...extended.map(({ id }) => id)],
    locked: source.from ? locked : [],
    settings: parseSettings(file, options),
    rules,
    exceptions,
    verdicts: Object.fromEntries(verdicts),
    disable: listed("disable"),
    enable: listed("enable"),
  };
}

export function defaultLayer(options: LayerOptions): Layer {
  const disable = options.builtIns.filter(({ optIn }) => optIn).map(({ id }) => id);
  return compileLayer(
    readPolicyData({ ...DEFAULT_SETTINGS, disable }),
    { id: "defaults", origin: "defaults", trust: "defaults" },
    { extended: [], before: [] },
    options,
  );
}
