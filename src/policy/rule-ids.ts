// Two layers may each have a rule of one id. This settles which of them keeps it.
import type { UserRule } from "../core/policy.ts";
import { type Layer, nameOf } from "./layer.ts";

/** The id that a rule has in its own file, without the prefix that a clash gave it. */
export const writtenId = (id: string): string => id.replace(/^(?:personal\/|project\/)+/, "");

/** Renames some of a layer's rules, and its own references to them. */
function withPrefix(layer: Layer, clashes: (id: string) => boolean): Layer {
  const rename = (id: string) => (clashes(id) ? `${layer.trust === "person" ? "personal" : "project"}/${id}` : id);
  return {
    ...layer,
    rules: layer.rules.map((rule) => ({ ...rule, id: rename(rule.id) })),
    exceptions: layer.exceptions.map((exception) => ({ ...exception, rule: rename(exception.rule) })),
    verdicts: Object.fromEntries(Object.entries(layer.verdicts).map(([id, verdict]) => [rename(id), verdict])),
    disable: layer.disable.map(rename),
    enable: layer.enable.map(rename),
    locked: layer.locked.map(rename),
  };
}

const definitionOf = ({ origin, trust, ...definition }: UserRule): string => JSON.stringify(definition);

/**
 * Gives each rule an id of its own. A person's rule never meets another owner's, so it is renamed. Otherwise the later
 * rule replaces the earlier, unless that is locked: then both hold, and the later is renamed.
 */
export function withDistinctIds(written: Layer[]): { layers: Layer[]; notices: string[] } {
  const others = new Set(written.flatMap(({ trust, rules }) => (trust === "person" ? [] : rules.map(({ id }) => id))));
  const holders = new Map<string, { rule: UserRule; layer: Layer }>();
  const locks = new Set<string>();
  const notices: string[] = [];
  const layers = written.map((each) => {
    let layer = each.trust === "person" ? withPrefix(each, (id) => others.has(id)) : each;
    // The same pack may arrive twice, as through the plugin and through the project.
    const isNew = (rule: UserRule): boolean => {
      const earlier = holders.get(rule.id)?.rule;
      return !earlier || definitionOf(earlier) !== definitionOf(rule);
    };
    const clashes = (id: string): boolean => locks.has(id) && layer.rules.some((rule) => rule.id === id && isNew(rule));
    while (layer.rules.some(({ id }) => clashes(id))) layer = withPrefix(layer, clashes);
    for (const rule of layer.rules.filter(isNew)) {
      const earlier = holders.get(rule.id)?.layer;
      if (earlier) notices.push(`The rule ${rule.id} of ${nameOf(layer)} replaces that of ${nameOf(earlier)}.`);
      holders.set(rule.id, { rule, layer });
    }
    for (const id of layer.locked) locks.add(id);
    return layer;
  });
  const isKept = (rule: UserRule): boolean => holders.get(rule.id)?.rule === rule;
  return { layers: layers.map((layer) => ({ ...layer, rules: layer.rules.filter(isKept) })), notices };
}
