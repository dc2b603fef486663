import path from "node:path";
import type { Project } from "../../core/project.ts";
import type { ReadingOptions } from "../../features/replay/transcripts.ts";
import { shortHash } from "../../lib/hash.ts";
import { clip, counted, oneLine } from "../../lib/text.ts";
import type { RuleEntry } from "../../policy/rule-schema.ts";
import type { ExceptionEntry } from "../../policy/schema.ts";
import { lastAnswers } from "../proposals/session.ts";
import { readDecided } from "./decided.ts";
import { MAX_EXCERPTS } from "./excerpts.ts";
import { type JudgedLesson, judgeLessons, objectedTo } from "./gate.ts";
import type { Habit } from "./habits.ts";
import { instructionFile } from "./instruction-file.ts";
import { distinctLessons, type LearnSession } from "./session.ts";
import { type Survey, survey } from "./survey.ts";

const MAX_EVIDENCE = 160;

/** One change for the person to accept or refuse. */
export type Proposal = {
  /** The same in every run. */
  key: string;
  summary: string;
  evidence: string[];
  /** The keys of the excerpts that it comes from. */
  excerpts: string[];
} & (
  | { kind: "rule"; rule: RuleEntry }
  | { kind: "habit"; exception: ExceptionEntry }
  | { kind: "line"; file: string; line: string }
);

export interface LearnResult extends Omit<Survey, "habits"> {
  transcripts: number;
  proposals: Proposal[];
  notes: string[];
}

function habitProposal({ key, exception, calls, sessions, places }: Habit): Proposal {
  const { rule, host, tool, like, command, path: file } = exception;
  const what = host ? `requests to ${host}` : like ? `calls like \`${like}\`` : `\`${command ?? file ?? tool}\``;
  const ran = `ran ${calls} times in ${counted(sessions.size, "session")}`;
  return {
    kind: "habit",
    key,
    summary: `Allow ${what}, which ${rule} stops`,
    evidence: [`It ${ran}, and was never refused: ${places.join(", ")}`],
    excerpts: [],
    exception: { ...exception, reason: `A habit of this project, which ${ran}.` },
  };
}

function evidenceOf({ excerpts, offending }: JudgedLesson): string[] {
  const brief = (text: string): string => clip(oneLine(text), MAX_EVIDENCE);
  return excerpts.flatMap(({ transcript, line, before, typed, failure }) => [
    ...before
      .filter((call) => offending.includes(call))
      .map(({ text, outcome }) => `${outcome === "refused" ? "You refused" : "The agent tried"}: ${brief(text)}`),
    ...(typed ? [`You said: "${brief(typed)}" (${path.basename(transcript)}:${line})`] : []),
    ...(failure ? [`It failed in ${failure.sessions} sessions: ${brief(failure.error)}`] : []),
  ]);
}

function lessonProposal(judged: JudgedLesson, file: string): Proposal {
  const { lesson, excerpts, offending, kept, fault } = judged;
  const [evidence, keys] = [evidenceOf(judged), excerpts.map(({ key }) => key)];
  if (!kept) {
    const why = fault ? `No rule passed the tests: ${fault}.` : "No narrow rule can enforce this.";
    const { line } = lesson;
    return {
      kind: "line",
      key: shortHash(line),
      summary: `Add a line to ${file}`,
      evidence: [...evidence, why],
      excerpts: keys,
      file,
      line,
    };
  }
  // A rule is known by what it stops, since a model words it differently each time.
  const { id: _id, message: _message, examples: _examples, ...trigger } = kept.entry;
  const tested = offending.length > 0 ? "It stops that, and" : "No past call broke it. It stops";
  return {
    kind: "rule",
    key: shortHash(JSON.stringify(trigger)),
    summary: `Add a rule: ${lesson.line}`,
    evidence: [...evidence, `${tested} nothing that you let run afterwards.`],
    excerpts: keys,
    rule: kept.entry,
  };
}

/** Tests the model's lessons against the policy as it stands now, and adds the habits. */
export function learnResult(session: LearnSession, project: Project, reading: ReadingOptions): LearnResult {
  const { workspace } = project;
  const decided = readDecided(workspace);
  const file = instructionFile(workspace);
  const instructions = oneLine(workspace.readText(path.join(workspace.root, file)) ?? "");
  const judged = judgeLessons(distinctLessons(lastAnswers(session.batches)), session, project);
  const learnt = judged
    .filter(({ coveredBy, kept, lesson }) => !coveredBy && (kept || !instructions.includes(lesson.line)))
    .map((each) => ({ proposal: lessonProposal(each, file), rule: each.kept?.rule }));

  const rules = new Map(learnt.flatMap(({ proposal, rule }) => (rule ? [[proposal.key, rule] as const] : [])));
  const { habits, ...surveyed } = survey(
    session.transcripts,
    { rules, offending: objectedTo(judged) },
    project,
    reading,
  );
  // A rule that enforces what the person asked for is not loosened, whatever ran before they asked.
  const wanted = judged.flatMap(({ coveredBy = [] }) => coveredBy);
  const unopposed = habits.filter(({ exception }) => !wanted.includes(exception.rule));

  const all = [...unopposed.map(habitProposal), ...learnt.map(({ proposal }) => proposal)];
  const found = [...new Map(all.map((proposal) => [proposal.key, proposal])).values()];
  const proposals = found.filter(({ key }) => !decided.has(key));
  const isInForce = (id: string): boolean => project.rules.all.some((rule) => rule.id === id);
  const notes = judged.flatMap(({ coveredBy, lesson }) =>
    coveredBy?.every(isInForce) ? `Already enforced by ${coveredBy.join(", ")}: ${lesson.line}` : [],
  );
  if (proposals.length < found.length)
    notes.push(`Left out: ${counted(found.length - proposals.length, "proposal")} that you have answered before.`);
  if (session.leftOut > 0) {
    notes.push(
      `One run takes ${MAX_EXCERPTS} excerpts, so ${session.leftOut} older ones were not read. Name their transcripts to read them.`,
    );
  }
  return { transcripts: session.transcripts.length, ...surveyed, proposals, notes };
}
