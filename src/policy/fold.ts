import type { Exception, Policy, Settings } from "../core/policy.ts";
import { type Finding, strictness } from "../core/verdict.ts";
import { unique } from "../lib/list.ts";
import { type BuiltIn, type Layer, nameOf } from "./layer.ts";
import { withDistinctIds } from "./rule-ids.ts";
import { mergeSettings } from "./settings.ts";

/** The rules that a layer writes, switches on or makes stricter. Lowering a rule to a warning is none of these. */
function tightenedRules({ settings, verdicts, enable, rules }: Layer, builtIns: BuiltIn[]): string[] {
  const bySetting = builtIns.filter(
    ({ tightenedBy }) => tightenedBy && [settings[tightenedBy] ?? []].flat().length > 0,
  );
  const byVerdict = Object.keys(verdicts).filter((id) => verdicts[id] !== "warn");
  return [...bySetting.map(({ id }) => id), ...byVerdict, ...enable, ...rules.map(({ id }) => id)];
}

const switchedOff = ({ disable, enable }: Layer): string[] => disable.filter((id) => !enable.includes(id));

/** The rules that the person has tightened, which only the person can loosen. */
function personsPins(layers: Layer[], builtIns: BuiltIn[]): Set<string> {
  const pins = new Set<string>();
  for (const layer of layers.filter(({ trust }) => trust === "person")) {
    for (const id of tightenedRules(layer, builtIns)) pins.add(id);
    for (const id of switchedOff(layer)) pins.delete(id);
  }
  return pins;
}

/** The layers that lock a rule. A plugin's lock stands alone, so that a project cannot take away its exceptions. */
function lockersOf(id: string, layers: Layer[]): Layer[] {
  const lockers = layers.filter(({ locked }) => locked.includes(id));
  const ofPlugin = lockers.filter(({ trust }) => trust === "plugin");
  return ofPlugin.length > 0 ? ofPlugin : lockers;
}

/**
 * The policy that the layers make. Each layer overrides those before it, but cannot loosen a rule that is pinned by the
 * person or locked by another layer. Both hold wherever the layer stands, since a project chooses the order of its packs.
 */
export function foldLayers(written: Layer[], builtIns: BuiltIn[]): Policy {
  const { layers, notices } = withDistinctIds(written);
  const rules = layers.flatMap((layer) => layer.rules);
  const pins = personsPins(layers, builtIns);
  const locks = new Map(layers.flatMap(({ locked }) => locked).map((id) => [id, lockersOf(id, layers)]));
  const off = new Set<string>();
  const verdicts = new Map<string, Finding["verdict"]>();
  const exceptions: Exception[] = [];
  const settings: Parameters<typeof mergeSettings>[0] = [];

  for (const layer of layers) {
    const { trust } = layer;
    const lockOn = (id: string) => locks.get(id)?.find(({ family }) => !family.includes(layer.id));
    const mayLoosen = (id: string): boolean => {
      if (trust === "defaults") return true;
      const lock = lockOn(id);
      if (lock)
        notices.push(
          `${id} is locked by ${nameOf(lock)}, so the settings in ${nameOf(layer)} that loosen it are ignored.`,
        );
      return !lock && (trust === "person" || !pins.has(id));
    };

    // A rule that replaces another starts afresh.
    for (const { id } of layer.rules) {
      off.delete(id);
      verdicts.delete(id);
    }
    for (const [id, verdict] of Object.entries(layer.verdicts)) {
      const current = verdicts.get(id) ?? rules.find((rule) => rule.id === id)?.verdict ?? "deny";
      if (strictness(verdict) >= strictness(current) || mayLoosen(id)) verdicts.set(id, verdict);
    }
    exceptions.push(...layer.exceptions.filter(({ rule }) => mayLoosen(rule)));

    // A project that gives a rule any verdict wants it on. A person's warning, meant for all projects, does not.
    const wanted =
      trust === "person" ? tightenedRules(layer, builtIns) : [...layer.enable, ...Object.keys(layer.verdicts)];
    for (const id of wanted) off.delete(id);
    for (const id of switchedOff(layer).filter(mayLoosen)) off.add(id);

    const value = { ...layer.settings };
    const addsOnly: (keyof Settings)[] = [];
    for (const { id, tightenedBy, loosenedBy, exemptedBy } of builtIns) {
      if (loosenedBy && loosenedBy in value && !mayLoosen(id)) delete value[loosenedBy];
      if (!lockOn(id)) continue;
      if (exemptedBy && exemptedBy in value && !mayLoosen(id)) delete value[exemptedBy];
      if (tightenedBy) addsOnly.push(tightenedBy);
    }
    settings.push({ trust, value, addsOnly });
  }

  const origins = [
    ...layers.flatMap(({ from, rules: own }) => (from ? own.map(({ id }) => [id, { from, locked: false }]) : [])),
    ...[...locks].flatMap(([id, [lock]]) => (lock && !off.has(id) ? [[id, { from: nameOf(lock), locked: true }]] : [])),
  ];
  return {
    disabled: builtIns.map(({ id }) => id).filter((id) => off.has(id)),
    verdicts: Object.fromEntries(verdicts),
    rules: rules.filter(({ id }) => !off.has(id)),
    exceptions,
    pinned: unique([...pins, ...locks.keys()]),
    shared: Object.fromEntries(origins),
    notices: unique(notices),
    ...mergeSettings(settings),
  };
}
