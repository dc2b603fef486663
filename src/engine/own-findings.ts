import path from "node:path";
import type { Action } from "../core/action.ts";
import type { Rule } from "../core/rule.ts";
import type { Finding } from "../core/verdict.ts";
import { unique } from "../lib/list.ts";
import { POLICY_NAMES } from "../workspace/root.ts";

// What Guard says when it cannot judge. No policy changes these, and no exception covers them.

export const pastLimit = (cause: string): Finding => ({
  verdict: "deny",
  rule: "guard/limit",
  reason: `the command ${cause}, which is more than Guard reads`,
  instead: "Split it into smaller commands, and write long text with a file tool.",
});

/** Git or the disk failed, so what the call would do is unknown. A person may know better. */
export const lookupFailed = (cause: string): Finding => ({
  verdict: "ask",
  rule: "guard/fault",
  reason: `Guard could not look up what this call would do: ${cause}`,
  instead: "Fix that, or ask the user to. Then try again.",
});

export const ruleFailed = (rule: Rule, cause: string): Finding => ({
  verdict: "deny",
  rule: "guard/fault",
  reason: `the rule ${rule.id} failed, so the call was not judged: ${cause}`,
  instead: "Tell the user. They can run `rulesmith doctor`, or put the rule under `disable` in .rulesmith/policy.yaml.",
});

/** An edit of the policy only asks, so that the agent can fix it. */
export const brokenPolicy = (action: Exclude<Action, { kind: "read" }>, problem: string): Finding => ({
  verdict: action.kind === "change" && POLICY_NAMES.includes(path.basename(action.path)) ? "ask" : "deny",
  rule: "guard/policy",
  reason: "Guard's policy cannot be read, so nothing is run or changed until it is fixed",
  instead: `${problem}\nThe file tools can still read files.`,
});

export function unparsed(texts: readonly string[], isWatched: (word: string, text: string) => boolean): Finding[] {
  const name = texts.map((text) => unique(text.split(/[^\w.-]+/)).find((word) => isWatched(word, text))).find(Boolean);
  if (!name) return [];
  const reason = `part of the command does not parse, and it names \`${name}\``;
  return [
    { verdict: "ask", rule: "guard/unparsed", reason, instead: "Fix its quotes and brackets, then run it again." },
  ];
}
