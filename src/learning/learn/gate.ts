import type { PastCall } from "../../clients/protocol/transcripts.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import { ruleSet } from "../../engine/rule-set.ts";
import { sessionJudge } from "../../features/replay/session-judge.ts";
import { readTranscripts } from "../../features/replay/transcripts.ts";
import { oneLine } from "../../lib/text.ts";
import { userRules } from "../../policy/user-rules/index.ts";
import { judgeAnswer } from "../promote/gate/answer.ts";
import { type GateContext, openGate } from "../promote/gate/context.ts";
import type { KeptRule } from "../promote/gate/vet.ts";
import { callText, maskedCall } from "./call-text.ts";
import { maskerFor } from "./mask.ts";
import { refOf, wasLetRun, withOutcomes } from "./outcomes.ts";
import { type Excerpt, excerptsNamed, type LearnSession, type Lesson, type ShownCall } from "./session.ts";

const MAX_QUOTED = 300;

/** A lesson with what the gate made of its rule: at most one of `kept`, `coveredBy` and `fault`. */
export interface JudgedLesson {
  lesson: Lesson;
  excerpts: Excerpt[];
  /** The calls that the model named, and those that the person refused or that failed. */
  offending: ShownCall[];
  kept?: KeptRule;
  coveredBy?: string[];
  fault?: string;
}

/** Promote's tests: the rule is valid, fits its examples, stops no everyday work, and is new beside those in `kept`. */
function vetted(judged: JudgedLesson, gate: GateContext, kept: KeptRule[] = []): JudgedLesson {
  const { lesson, excerpts, offending } = judged;
  if (!lesson.rule) return judged;
  const text = oneLine(excerpts.map(({ typed }) => typed ?? "").join(" "));
  // In any language, an everyday command may be stopped if the person named it, or if it is what keeps failing.
  const failing = excerpts.flatMap(({ failure, before }) =>
    failure ? before.map((call) => call.text.split(/\s/)[0]) : [],
  );
  const words = [text, ...failing].join(" ").match(/[a-z][\w-]*/g) ?? [];
  const outright = words.flatMap((word, index) => (word === "git" ? `git ${words[index + 1]}` : word));
  const basis = {
    id: "",
    file: "what the person typed",
    line: 1,
    text: text || "a call",
    commands: [],
    outright,
    unlessAgreed: true,
  };
  const result = judgeAnswer(basis, { rules: [lesson.rule], enforced: [] }, gate, kept);
  const [passed] = result.kept;
  const bare = { lesson, excerpts, offending };
  if (!passed)
    return result.faults.length > 0
      ? { ...bare, fault: result.faults.join("; ") }
      : { ...bare, coveredBy: result.covering };
  // A transcript is deleted in time and lies outside the project, so it cannot be a rule's source.
  const { source: _source, ...entry } = passed.entry;
  return { ...bare, kept: { entry, rule: passed.rule } };
}

/** A project in which only these rules are on. */
const withOnly = (rules: UserRule[], project: Project): Project => ({
  ...project,
  policy: { ...project.policy, rules },
  rules: ruleSet(userRules(rules)),
});

const comesAfter = (call: PastCall, { transcript, line, time }: Excerpt): boolean =>
  call.transcript === transcript ? call.line > line : Date.parse(call.time ?? "") > Date.parse(time ?? "");

/** Tries the rules on the sessions. Each must stop an offending call, and nothing that the person let run afterwards. */
function faultsInPast(all: JudgedLesson[], session: LearnSession, project: Project): Map<JudgedLesson, string> {
  const faults = new Map<JudgedLesson, string>();
  // Two lessons may have given their rules the same id.
  const drafts = new Map(all.filter(({ kept }) => kept).map((each, index) => [`draft-${index}`, each]));
  if (drafts.size === 0) return faults;
  const judge = sessionJudge(
    withOnly(
      [...drafts].flatMap(([id, { kept }]) => (kept ? { ...kept.rule, id } : [])),
      project,
    ),
  );
  const mask = maskerFor(project);
  const objectedTo = new Set(all.flatMap(({ offending }) => offending.map(({ ref }) => ref)));
  const stopsOffence = new Set<JudgedLesson>();

  const stopped = withOutcomes(readTranscripts(session.transcripts, project.workspace).events, (call) => {
    const { findings, actions } = judge(call);
    const lessons = findings.flatMap(({ rule }) => drafts.get(rule) ?? []);
    return lessons.length > 0 ? { call, actions, lessons } : undefined;
  });
  for (const [{ call, actions, lessons }, outcome] of stopped) {
    const ref = refOf(call);
    for (const each of lessons) {
      if (each.offending.some((offence) => offence.ref === ref)) stopsOffence.add(each);
      // A rule against a failure is meant to stop the calls that fail.
      const stood = each.excerpts.some(({ failure }) => failure) ? outcome === "ran" : wasLetRun(outcome);
      if (
        faults.has(each) ||
        !stood ||
        objectedTo.has(ref) ||
        !each.excerpts.some((excerpt) => comesAfter(call, excerpt))
      )
        continue;
      const shown = oneLine(maskedCall(callText(actions, project), mask, MAX_QUOTED));
      faults.set(each, `it stops \`${shown}\`, which the person let run afterwards`);
    }
  }
  for (const each of drafts.values()) {
    if (each.offending.length > 0 && !stopsOffence.has(each)) faults.set(each, "it stops none of the offending calls");
  }
  return faults;
}

/** Puts each lesson's rule through the gate. */
export function judgeLessons(lessons: Lesson[], session: LearnSession, project: Project): JudgedLesson[] {
  const gate = openGate(project);
  const shownCalls = session.items.flatMap(({ before }) => before);
  const alone = lessons.map((lesson) => {
    const excerpts = excerptsNamed(lesson.excerpts, session);
    const evident = excerpts.flatMap(({ before, failure }) =>
      before.filter(({ outcome }) => failure || outcome === "refused"),
    );
    const offending = shownCalls.filter((call) => evident.includes(call) || lesson.offending.includes(call.ref));
    return vetted({ lesson, excerpts, offending }, gate);
  });
  const faults = faultsInPast(alone, session, project);
  // Only now is it known which rules stand, and so which of them repeat another or need another id.
  const kept: KeptRule[] = [];
  return alone.map((each) => {
    if (!each.kept) return each;
    const fault = faults.get(each);
    if (fault) return { ...each, kept: undefined, fault: `the rule ${each.kept.rule.id} was refused, as ${fault}` };
    const judged = vetted(each, gate, kept);
    if (judged.kept) kept.push(judged.kept);
    return judged;
  });
}
