import { isDeepStrictEqual } from "node:util";
import { structuredPatch } from "diff";
import { parse } from "yaml";
import { bestEffort } from "../../lib/debug.ts";
import { unique } from "../../lib/list.ts";
import { isObject } from "../../lib/table.ts";
import type { Copy } from "../../policy/shared-copy.ts";

type Version = Pick<Copy, "source" | "revision" | "body">;

/** How the copy of one pack changed. */
export interface CopyChange {
  source: string;
  action: "add" | "update" | "remove";
  revision?: string;
  /** Rule ids. */
  added: string[];
  changed: string[];
  removed: string[];
  /** The other keys that changed. */
  settings: string[];
  /** For an update, the lines of a diff. */
  diff: string[];
}

function partsOf(copy: Version | undefined): Record<"rules" | "settings", Map<string, unknown>> {
  const data: unknown = bestEffort(() => parse(copy?.body ?? "", { merge: true, logLevel: "error" }));
  const { version, rules, ...settings } = isObject(data) ? data : {};
  const entries = Array.isArray(rules) ? rules.map((rule) => [String(rule?.id), rule] as const) : [];
  return { rules: new Map(entries), settings: new Map(Object.entries(settings)) };
}

export function describeChange(before: Version | undefined, after: Version | undefined): CopyChange {
  const [old, next] = [partsOf(before), partsOf(after)];
  const differing = (part: "rules" | "settings"): string[] =>
    unique([...next[part].keys(), ...old[part].keys()]).filter(
      (key) => !isDeepStrictEqual(old[part].get(key), next[part].get(key)),
    );
  const rules = differing("rules");
  const patch = before && after && structuredPatch("", "", before.body, after.body, "", "", { context: 1 });
  return {
    source: (after ?? before)?.source ?? "",
    action: !before ? "add" : after ? "update" : "remove",
    revision: after?.revision,
    added: rules.filter((id) => !old.rules.has(id)),
    changed: rules.filter((id) => old.rules.has(id) && next.rules.has(id)),
    removed: rules.filter((id) => !next.rules.has(id)),
    settings: differing("settings"),
    diff: patch ? patch.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]) : [],
  };
}
