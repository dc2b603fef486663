import type { Exception, Policy, UserRule } from "../core/policy.ts";
import { type Folders, fileGlob } from "../lib/glob/file-glob.ts";
import { wordGlob } from "../lib/glob/word-glob.ts";
import { packOf } from "../lib/rule-id.ts";
import { compileRule } from "./compile-rule.ts";
import { Fault, type KeyPath, suggest } from "./fault.ts";
import { readYaml, type Source } from "./read-yaml.ts";
import { type ExceptionEntry, POLICY_SCHEMA, POLICY_VERSION, type PolicyFile, toList } from "./schema.ts";
import { validate } from "./validate.ts";

export interface CompileOptions extends Folders {
  /** The ids of the built-in rules, which a policy may name. */
  ruleIds: string[];
}

/** One policy file, checked, with each pack that it names spelt out as rule ids. */
export interface Layer extends Pick<Policy, "rules" | "verdicts" | "exceptions"> {
  settings: PolicyFile;
  disable: string[];
  enable: string[];
}

/** People paste whole URLs where a host is wanted. */
export const hostOf = (text: string): string => text.toLowerCase().replace(/^\w+:\/\/|\/.*$|:\d+(?=\/|$)/g, "");

function checkVersion(data: unknown): void {
  const version = Number((data as { version?: unknown }).version);
  if (version > POLICY_VERSION) {
    const cause = `This policy is version ${version}, and this rulesmith reads version ${POLICY_VERSION}.`;
    throw new Fault(["version"], `${cause} Please upgrade rulesmith, then run \`rulesmith init\`.`);
  }
}

/** A list whose entries are all commented out is as good as absent. Deeper down, a gap would change a rule. */
function withoutEmptyKeys(data: unknown): unknown {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(
    Object.entries(data).filter(([key, value]) => value !== null || !Object.hasOwn(POLICY_SCHEMA.entries, key)),
  );
}

function rulesOf({ rules = [] }: PolicyFile, options: CompileOptions): UserRule[] {
  const taken = new Set(options.ruleIds.map(packOf));
  return rules.map((entry, index) => {
    if (taken.has(entry.id)) {
      throw new Fault(["rules", index, "id"], `\`${entry.id}\` already names a rule or a pack. Choose another id.`);
    }
    taken.add(entry.id);
    return compileRule(entry, options, ["rules", index]);
  });
}

function exceptionOf(entry: ExceptionEntry, folders: Folders, at: KeyPath): Exception {
  const { command, path, host, expires } = entry;
  if ([command, path, host].filter(Boolean).length !== 1) {
    throw new Fault(at, "An exception needs exactly one of `command`, `path` and `host`.");
  }
  if (expires && !new Date(expires).toJSON()?.startsWith(expires)) {
    throw new Fault([...at, "expires"], `There is no such day as ${expires}.`);
  }
  return {
    ...entry,
    path: path ? fileGlob(path, folders) : undefined,
    host: host ? wordGlob(hostOf(host)) : undefined,
  };
}

function layerOf(data: unknown, options: CompileOptions): Layer {
  checkVersion(data);
  const settings = validate(POLICY_SCHEMA, withoutEmptyKeys(data));
  const rules = rulesOf(settings, options);
  const ids = [...options.ruleIds, ...rules.map((rule) => rule.id)];
  const idsNamed = (name: string, at: KeyPath): string[] => {
    const named = ids.filter((id) => id === name || packOf(id) === name);
    if (named.length > 0) return named;
    throw new Fault(at, `\`${name}\` is not a known pack or rule.${suggest(name, [...ids.map(packOf), ...ids])}`);
  };
  const listed = (key: "disable" | "enable") =>
    toList(settings[key]).flatMap((name, index) => idsNamed(name, [key, index]));
  // A rule's own verdict outranks its pack's.
  const verdicts = Object.entries(settings.verdicts ?? {})
    .toSorted(([a], [b]) => Number(ids.includes(a)) - Number(ids.includes(b)))
    .flatMap(([name, verdict]) => idsNamed(name, ["verdicts", name]).map((id) => [id, verdict] as const));
  const exceptions = (settings.exceptions ?? []).map((entry, index) => {
    if (ids.includes(entry.rule)) return exceptionOf(entry, options, ["exceptions", index]);
    const inPack = ids.filter((id) => packOf(id) === entry.rule);
    const cause =
      inPack.length > 0
        ? `is a pack. Name one of ${inPack.join(", ")}.`
        : `is not a known rule.${suggest(entry.rule, ids)}`;
    throw new Fault(["exceptions", index, "rule"], `\`${entry.rule}\` ${cause}`);
  });
  return {
    settings,
    rules,
    exceptions,
    verdicts: Object.fromEntries(verdicts),
    disable: listed("disable"),
    enable: listed("enable"),
  };
}

export const readLayer = (source: Source | undefined, options: CompileOptions): Layer =>
  source ? readYaml(source, (data) => layerOf(data, options)) : layerOf({}, options);
