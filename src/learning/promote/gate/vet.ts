import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import { testUserRules } from "../../../engine/examples.ts";
import { messageOf } from "../../../lib/errors.ts";
import { firstFew } from "../../../lib/text.ts";
import { compileDraftRule } from "../../../policy/compile.lazy.ts";
import type { RuleEntry } from "../../../policy/rule-schema.ts";
import type { SourcedProhibition } from "../sources.ts";
import { faultInCommands } from "./commands.ts";
import { coveredBy } from "./covered.ts";
import { everydayStops } from "./everyday.ts";
import { type Evidence, faultInRuns } from "./runs.ts";

/** A proposal that passed: as the policy will hold it, and compiled. */
export interface KeptRule {
  entry: RuleEntry;
  rule: UserRule;
}

type Vetted = KeptRule | { coveredBy: string[] } | { fault: string };

interface VetContext extends Project {
  /** The ids that a new rule cannot have. */
  taken: ReadonlySet<string>;
  evidence?: Evidence;
}

const MAX_SHOWN = 3;
const MAX_SOURCE = 300;
const MAX_RULE = 6000;

const listed = (items: string[]): string =>
  firstFew(
    items.map((item) => `\`${item}\``),
    MAX_SHOWN,
  );

/** The part of a sentence that a rule records. */
export const sourceText = (text: string): string => [...text].slice(0, MAX_SOURCE).join("").trim();

/** An id that no rule has, so that a proposal never replaces a rule, whatever the model calls it. */
function freeId(wanted: unknown, taken: ReadonlySet<string>): string {
  const words = typeof wanted === "string" ? wanted.toLowerCase().match(/[\p{L}\p{N}]+/gu) : undefined;
  const base = words?.join("-").slice(0, 60) ?? "promoted";
  let id = base;
  for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
  return id;
}

function faultInExamples(rule: UserRule, context: Project): string | undefined {
  const { stops, passes } = rule.examples;
  if (stops.length === 0 || passes.length === 0)
    return "it needs at least one example that it stops, and one that it passes";
  const wrong = testUserRules([rule], context).filter(({ ok }) => !ok);
  const faults = (["stops", "passes"] as const).flatMap((side) => {
    const shown = wrong.filter(({ expected }) => expected === side).map((each) => each.shown);
    return shown.length > 0 ? `it does not ${side === "stops" ? "stop" : "pass"} its own example ${listed(shown)}` : [];
  });
  return faults.join(", and ") || undefined;
}

/** Decides whether a model's proposal becomes a rule. The rule's `source` is never taken from the model. */
export function vet(proposal: Record<string, unknown>, prohibition: SourcedProhibition, context: VetContext): Vetted {
  const { id, source: _claimed, ...rest } = proposal;
  const source = { file: prohibition.file, line: prohibition.line, text: sourceText(prohibition.text) };
  const entry = { id: freeId(id, context.taken), ...rest, source } as RuleEntry;
  if (JSON.stringify(rest).length > MAX_RULE) return { fault: "it is too long for a person to review" };
  let rule: UserRule;
  try {
    rule = compileDraftRule(entry, context.workspace);
  } catch (error) {
    return { fault: `it is not a valid rule: ${messageOf(error).replace(/\.$/, "")}` };
  }
  const ownFault = faultInExamples(rule, context) ?? faultInCommands(rule, prohibition, context);
  if (ownFault) return { fault: ownFault };
  const everyday = everydayStops(rule, prohibition, context);
  if (everyday.length > 0) return { fault: `it stops everyday work: ${listed(everyday)}` };
  const rules = coveredBy(rule.examples.stops, rule.verdict, context);
  if (rules) return { coveredBy: rules };
  const runFault = context.evidence && faultInRuns(rule, context.evidence, context);
  return runFault ? { fault: runFault } : { entry, rule };
}
