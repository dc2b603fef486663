import type { Project } from "../../core/project.ts";
import { oneLine } from "../../lib/text.ts";
import { judgeAnswer } from "../promote/gate/answer.ts";
import { type GateContext, openGate } from "../promote/gate/context.ts";
import type { KeptRule } from "../promote/gate/vet.ts";
import type { NumberedProhibition } from "../promote/session.ts";
import { type Excerpt, excerptsNamed, type LearnSession, type Lesson, type ShownCall } from "./session.ts";
import { type Draft, faultsInPast } from "./trial.ts";

/** A lesson with what the gate made of its rule: at most one of `kept`, `coveredBy` and `fault`. */
export interface JudgedLesson {
  lesson: Lesson;
  excerpts: Excerpt[];
  /** The calls that the model named, or else those that the person refused or that failed. */
  offending: ShownCall[];
  kept?: KeptRule;
  coveredBy?: string[];
  fault?: string;
}

/**
 * What the person typed, in the place of a sentence for promote's gate. Its wording is not read, since it may be in any
 * language: the trial on past sessions makes up for that.
 */
function asProhibition(excerpts: Excerpt[]): NumberedProhibition {
  const text = oneLine(excerpts.map(({ typed }) => typed ?? "").join(" "));
  // An everyday command may be stopped if the person named it, or if it is what keeps failing.
  const failing = excerpts.flatMap(({ failure, before }) => (failure ? before.map((call) => call.text) : []));
  const named = [text, ...failing].join(" ").toLowerCase();
  const words = named.match(/[a-z][\w-]*/g) ?? [];
  return {
    id: "",
    file: "the person's message",
    line: 1,
    text: text || "a call",
    commands: [],
    outright: words.map((word, index) => (word === "git" ? `git ${words[index + 1]}` : word)),
    unlessAgreed: true,
    maySetCondition: true,
  };
}

/** Promote's tests: the rule is valid, fits its examples, stops no everyday work, and is new beside those in `kept`. */
function vetted({ lesson, excerpts, offending }: JudgedLesson, gate: GateContext, kept: KeptRule[] = []): JudgedLesson {
  const bare = { lesson, excerpts, offending };
  if (!lesson.rule) return bare;
  const result = judgeAnswer(asProhibition(excerpts), { rules: [lesson.rule], enforced: [] }, gate, kept);
  const [passed] = result.kept;
  if (result.faults.length > 0) return { ...bare, fault: result.faults.join("; ") };
  if (!passed) return { ...bare, coveredBy: result.covering };
  if (passed.rule.verdict === "warn") return refused(bare, passed, "a warning stops nothing");
  // A transcript is deleted in time and lies outside the project, so it cannot be a rule's source.
  const { source: _source, ...entry } = passed.entry;
  return { ...bare, kept: { entry, rule: passed.rule } };
}

const refused = (judged: JudgedLesson, { rule }: KeptRule, why: string): JudgedLesson => ({
  ...judged,
  kept: undefined,
  fault: `the rule ${rule.id} was refused, as ${why}`,
});

const refsOf = ({ offending }: JudgedLesson): string[] => offending.map(({ ref }) => ref);

/** The refs of the calls that the person objected to. */
export const objectedTo = (lessons: JudgedLesson[]): Set<string> => new Set(lessons.flatMap(refsOf));

/** Puts each lesson's rule through the gate. */
export function judgeLessons(lessons: Lesson[], session: LearnSession, project: Project): JudgedLesson[] {
  const gate = openGate(project);
  const shownCalls = session.items.flatMap(({ before }) => before);
  const alone = lessons.map((lesson) => {
    const excerpts = excerptsNamed(lesson.excerpts, session);
    const evident = excerpts.flatMap(({ before, failure }) =>
      before.filter(({ outcome }) => failure || outcome === "refused"),
    );
    const named = shownCalls.filter(({ ref }) => lesson.offending.includes(ref));
    return vetted({ lesson, excerpts, offending: named.length > 0 ? named : evident }, gate);
  });
  const drafts = new Map<JudgedLesson, Draft>(
    alone.flatMap((each) =>
      each.kept ? [[each, { rule: each.kept.rule, excerpts: each.excerpts, offending: refsOf(each) }]] : [],
    ),
  );
  const faults = faultsInPast([...drafts.values()], objectedTo(alone), session, project);
  // Only now is it known which rules stand, and so which of them repeat another or need another id.
  const kept: KeptRule[] = [];
  return alone.map((each) => {
    const draft = drafts.get(each);
    if (!each.kept || !draft) return each;
    const fault = faults.get(draft);
    if (fault) return refused(each, each.kept, fault);
    const judged = vetted(each, gate, kept);
    if (judged.kept) kept.push(judged.kept);
    return judged;
  });
}
