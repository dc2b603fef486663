import type { Exception, Policy } from "../core/policy.ts";
import { type Finding, strictness } from "../core/verdict.ts";
import type { BuiltIn, Layer } from "./layer.ts";
import { mergeSettings } from "./settings.ts";

/** Starts the id of a person's rule when the project has a rule of the same id. */
export const PERSONAL_PREFIX = "personal/";

/** Renames a person's rules whose ids another layer uses, so that each file's keys reach only its own rules. */
function withDistinctIds(layer: Layer, _: number, layers: Layer[]): Layer {
  if (layer.trust !== "person") return layer;
  const taken = new Set(layers.flatMap((other) => (other === layer ? [] : other.rules.map(({ id }) => id))));
  const rename = (id: string) => (taken.has(id) ? PERSONAL_PREFIX + id : id);
  return {
    ...layer,
    rules: layer.rules.map((rule) => ({ ...rule, id: rename(rule.id) })),
    exceptions: layer.exceptions.map((exception) => ({ ...exception, rule: rename(exception.rule) })),
    verdicts: Object.fromEntries(Object.entries(layer.verdicts).map(([id, verdict]) => [rename(id), verdict])),
    disable: layer.disable.map(rename),
    enable: layer.enable.map(rename),
  };
}

/** The rules that a layer writes, switches on or makes stricter. Lowering a rule to a warning is none of these. */
function tightenedRules({ settings, verdicts, enable, rules }: Layer, builtIns: BuiltIn[]): string[] {
  const bySetting = builtIns.filter(
    ({ tightenedBy }) => tightenedBy && [settings[tightenedBy] ?? []].flat().length > 0,
  );
  const byVerdict = Object.keys(verdicts).filter((id) => verdicts[id] !== "warn");
  return [...bySetting.map(({ id }) => id), ...byVerdict, ...enable, ...rules.map(({ id }) => id)];
}

/** The policy that the layers make. Each layer overrides those before it, but cannot loosen a rule that they pinned. */
export function foldLayers(written: Layer[], builtIns: BuiltIn[]): Policy {
  const layers = written.map(withDistinctIds);
  const off = new Set<string>();
  const pinned = new Set<string>();
  const verdicts = new Map<string, Finding["verdict"]>();
  const exceptions: Exception[] = [];
  const settings: Parameters<typeof mergeSettings>[0] = [];

  for (const layer of layers) {
    for (const [id, verdict] of Object.entries(layer.verdicts)) {
      if (!pinned.has(id) || strictness(verdict) >= strictness(verdicts.get(id) ?? "deny")) verdicts.set(id, verdict);
    }
    exceptions.push(...layer.exceptions.filter(({ rule }) => !pinned.has(rule)));

    const value = { ...layer.settings };
    for (const { id, loosenedBy } of builtIns) if (loosenedBy && pinned.has(id)) delete value[loosenedBy];
    settings.push({ trust: layer.trust, value });

    const isPerson = layer.trust === "person";
    // A project that gives a rule any verdict wants it on. A person's warning, meant for all projects, does not.
    const wanted = isPerson ? tightenedRules(layer, builtIns) : [...layer.enable, ...Object.keys(layer.verdicts)];
    for (const id of wanted) off.delete(id);
    for (const id of layer.disable) if (!pinned.has(id) && !layer.enable.includes(id)) off.add(id);
    if (isPerson) for (const id of wanted) if (!off.has(id)) pinned.add(id);
  }

  return {
    disabled: builtIns.map(({ id }) => id).filter((id) => off.has(id)),
    verdicts: Object.fromEntries(verdicts),
    rules: layers.flatMap(({ rules }) => rules).filter(({ id }) => !off.has(id)),
    exceptions,
    pinned: [...pinned],
    ...mergeSettings(settings),
  };
}
