import * as v from "valibot";
import { idsOf, uniqueById } from "../../../lib/list.ts";
import { clip, oneLine } from "../../../lib/text.ts";
import { withLf } from "../../../lib/text-file.ts";
import { readReply } from "../../steps/reply.ts";
import type { ParsedReply } from "../../steps/step.ts";
import { type EditFacts, screenEdits } from "../loop/edits.ts";
import { blockerIdFor } from "../loop/obstacles.ts";
import { tidyRule } from "../skill/rule-list.ts";
import type { Check, Criterion, Judgement, LearnedRule, Revision, RunRecord } from "../state/schema.ts";

const MAX_EDITS = 30;
const MAX_CRITERIA = 30;
const MAX_OBSTACLES = 20;
const MAX_RULE_LENGTH = 2000;
const MAX_FILE_LENGTH = 50_000;
const MAX_ASSUMPTIONS = 10;
const MAX_ID_LENGTH = 200;

const line = v.pipe(v.string(), v.transform(oneLine));
const name = v.pipe(line, v.maxLength(MAX_ID_LENGTH, `an id has at most ${MAX_ID_LENGTH} characters`));
const id = v.pipe(v.union([v.string(), v.number()]), v.transform(String), name, v.nonEmpty("it is empty"));
const limited = (tidy: (text: string) => string, max: number) =>
  v.pipe(v.string(), v.transform(tidy), v.nonEmpty("it is empty"), v.maxLength(max, `shorten it to ${max} characters`));
const checkText = limited(oneLine, MAX_RULE_LENGTH);
const ruleText = limited(tidyRule, MAX_RULE_LENGTH);
const fileText = limited(withLf, MAX_FILE_LENGTH);
const blocker = v.pipe(
  v.nullish(name, ""),
  v.transform((named) => named || undefined),
);

const CriteriaReply = v.object({
  checks: v.pipe(
    v.array(v.object({ id, text: checkText })),
    v.nonEmpty("give at least one check"),
    v.maxLength(MAX_CRITERIA, `give at most ${MAX_CRITERIA} checks`),
  ),
});

const ReviseReply = v.object({
  summary: v.nullish(line, ""),
  edits: v.pipe(
    v.array(
      v.variant("op", [
        v.object({ op: v.literal("add"), text: ruleText, blocker }),
        v.object({ op: v.literal("change"), rule: id, text: ruleText, blocker }),
        v.object({ op: v.literal("retire"), rule: id }),
        v.object({ op: v.literal("file"), path: id, text: fileText, blocker }),
      ]),
    ),
    v.maxLength(MAX_EDITS, `make at most ${MAX_EDITS} small edits`),
  ),
  assumptions: v.nullish(v.array(line), []),
});

const ExecuteReply = v.object({ result: v.string(), blockers: v.nullish(v.array(line), []) });

const JudgeReply = v.pipe(
  v.object({
    checks: v.nullish(v.array(v.object({ id, ok: v.boolean(), why: v.nullish(line, "") }))),
    rules: v.nullish(v.array(v.object({ id, followed: v.nullish(v.boolean()) }))),
    obstacles: v.nullish(v.array(v.object({ number: v.optional(id), blocker: v.nullish(line) }))),
  }),
  v.check((reply) => Object.values(reply).some(Boolean), 'it has neither "checks" nor "rules"'),
);

export function readCriteria(text: string): ParsedReply<Criterion[]> {
  const parsed = readReply(CriteriaReply, text);
  return "reply" in parsed ? { reply: uniqueById(parsed.reply.checks) } : parsed;
}

/** Refused edits are sent back to the model once, which is cheaper than a lost round. After that they are left out. */
export function readRevision(text: string, attempt: number, facts: EditFacts): ParsedReply<Revision> {
  const parsed = readReply(ReviseReply, text);
  if (!("reply" in parsed)) return parsed;
  const { edits, refused } = screenEdits(parsed.reply.edits, facts);
  const fixable = refused.filter(
    ({ edit }) => edit.op === "retire" || !facts.rules.some((rule) => rule.text === edit.text),
  );
  const assumptions = parsed.reply.assumptions
    .filter(Boolean)
    .slice(0, MAX_ASSUMPTIONS)
    .map((each) => clip(each, 600));
  if (attempt > 1 || fixable.length === 0)
    return { reply: { summary: clip(parsed.reply.summary, 2000), edits, refused, assumptions } };
  const reasons = fixable.map(({ edit, why }) => `- ${clip(JSON.stringify(edit), 600)}: ${why}.`).join("\n");
  return { problem: `These edits were refused. Send the whole reply again, with them fixed or left out.\n${reasons}` };
}

export type Execution = Pick<RunRecord, "result" | "obstacles">;

export function readExecution(text: string): ParsedReply<Execution> {
  const parsed = readReply(ExecuteReply, text);
  if (!("reply" in parsed)) return parsed;
  const obstacles = parsed.reply.blockers.filter((each) => !/^(?:none|n\/a|なし|无)?\.?$/i.test(each));
  const result = clip(parsed.reply.result, 20_000);
  return { reply: { result, obstacles: obstacles.slice(0, MAX_OBSTACLES).map((each) => clip(each, 600)) } };
}

interface JudgeFacts {
  /** Empty where a checker grades. */
  criteria: Criterion[];
  rules: LearnedRule[];
  obstacles: string[];
  /** The ids of the obstacles so far. */
  known: string[];
  /** The checker's grades, if there is one. */
  checked?: Check[];
}

export function readJudgement(text: string, judged: JudgeFacts): ParsedReply<Judgement> {
  const { criteria, rules, obstacles, known, checked = [] } = judged;
  const parsed = readReply(JudgeReply, text);
  if (!("reply" in parsed)) return parsed;
  const { reply } = parsed;
  const grades = new Map(reply.checks?.map((check) => [check.id, check]));
  const ungraded = idsOf(criteria).filter((id) => !grades.has(id));
  if (ungraded.length) return { problem: `"checks" must grade every check. Missing: ${ungraded.join(", ")}.` };

  const checks = criteria.map((criterion) => {
    const { ok = false, why = "" } = grades.get(criterion.id) ?? {};
    return { id: criterion.id, ok, why: ok ? "" : clip(why || criterion.text, 1200) };
  });
  const ignored = rules.filter((rule) => reply.rules?.some((each) => each.id === rule.id && each.followed === false));
  const checkIds = idsOf([...checked, ...criteria]);
  const filed = obstacles.flatMap((detail, index) => {
    const filing = reply.obstacles?.find(({ number }, place) => Number(number ?? place + 1) === index + 1);
    const id = filing?.blocker !== null && blockerIdFor(detail, filing?.blocker, known, checkIds);
    return id ? { id, detail } : [];
  });
  return { reply: { checks, ignored: idsOf(ignored), filed: uniqueById(filed) } };
}
