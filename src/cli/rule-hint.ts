import type { Project } from "../core/project.ts";
import { BUILT_IN_RULES } from "../features/packs.ts";
import { packOf } from "../lib/rule-id.ts";
import { suggest } from "../lib/suggest.ts";

/** A sentence that suggests the nearest rule or pack, if `name` is neither. */
export function ruleHint(name: string | undefined, project: Project): string {
  const names = [...BUILT_IN_RULES, ...project.rules.all].flatMap(({ id }) => [id, packOf(id)]);
  return name === undefined || names.includes(name) ? "" : suggest(name, names);
}
