import { quoted } from "../analysis/bash/quote.ts";
import type { Policy } from "../core/policy.ts";
import { packOf } from "../lib/rule-id.ts";
import { entryOf } from "../lib/table.ts";
import type { LoggedFinding } from "../state/log/entry.ts";

export const REASON_TO_FILL = "<why>";

/** The rules that a project cannot loosen: each with the policy that locks it, or with null if the person pinned it. */
export type PinnedRules = Record<string, string | null>;

export const pinnedRules = ({ pinned, shared }: Policy): PinnedRules =>
  Object.fromEntries(
    pinned.map((id) => {
      const origin = entryOf(shared, id);
      return [id, origin?.locked ? origin.from : null];
    }),
  );

/** How a stop could be allowed. Guard's own faults and limits have neither field. */
export interface AllowAdvice {
  /** The command that would except it. */
  allow?: string;
  /** The policy that locks its rule, so that only that policy's owner can add an exception. */
  lockedBy?: string;
}

/** How to except this finding and little else, or also the calls `like` it. */
export function allowAdvice(
  { rule, host, like, path, command, tool }: LoggedFinding,
  pinned: PinnedRules,
  scope?: "like",
): AllowAdvice {
  const lockedBy = entryOf(pinned, rule);
  if (lockedBy) return { lockedBy: String(lockedBy) };
  // `allow` reads a path as a glob, which would except more than was stopped.
  const exactPath = path && !/[‹*?[\]{}()!]/.test(path) ? path : undefined;
  const subjects = [
    ["--like", scope && like],
    ["--host", host],
    ["--tool", tool],
    ["--path", exactPath],
    ["--command", command],
    ["--path", path],
  ];
  const [option, value] = subjects.find(([, given]) => given) ?? [];
  if (!value || packOf(rule) === "guard") return {};
  // `quoted` leaves wildcards and `~` to the shell.
  const word = /[*?[{~]/.test(value) && quoted(value) === value ? `'${value}'` : quoted(value);
  const user = lockedBy === null ? " --user" : "";
  return { allow: `rulesmith allow ${quoted(rule)} ${option} ${word}${user} --reason '${REASON_TO_FILL}'` };
}
