import type { CallOutcome, Transcript } from "../../clients/protocol/transcripts.ts";
import { type Batch, type Session, VERSION } from "../proposals/session.ts";

/** A call as the model is shown it. `ref` finds it again in its transcript. */
export interface ShownCall {
  ref: string;
  text: string;
  outcome?: CallOutcome;
}

/** A moment of a past session from which a rule may follow. All of its texts are short and masked. */
export interface Excerpt {
  id: string;
  /** The same in every run. */
  key: string;
  transcript: string;
  line: number;
  time?: string;
  before: ShownCall[];
  interrupted?: boolean;
  /** What the person typed. */
  typed?: string;
  /** What a command printed when it failed, and in how many sessions it did. */
  failure?: { error: string; sessions: number };
  after: ShownCall[];
}

/** One lesson that a model drew from one or more excerpts. */
export interface Lesson {
  excerpts: string[];
  /** The refs of the calls that went against it. */
  offending: string[];
  rule?: Record<string, unknown>;
  /** The lesson as a line for CLAUDE.md. */
  line: string;
}

/** An excerpt's answer is the lessons that name it. */
export type LearnBatch = Batch<Lesson[]>;

export interface LearnSession extends Session {
  /** The transcripts in the order in which they were read, which decides where a repeated call counts. */
  transcripts: Transcript[];
  items: Excerpt[];
  /** How many more excerpts there were than one run takes. */
  leftOut: number;
  batches: LearnBatch[];
}

const MAX_STEP_CHARACTERS = 60_000;

export function newSession(transcripts: Transcript[], items: Excerpt[], leftOut: number): LearnSession {
  const batches: LearnBatch[] = [];
  let room = 0;
  for (const item of items) {
    const size = JSON.stringify(item).length;
    if (size > room) {
      batches.push({ number: batches.length + 1, asked: [] });
      room = MAX_STEP_CHARACTERS;
    }
    batches.at(-1)?.asked.push(item.id);
    room -= size;
  }
  return { version: VERSION, transcripts, items, leftOut, batches };
}

export const excerptsNamed = (ids: string[], { items }: LearnSession): Excerpt[] =>
  items.filter(({ id }) => ids.includes(id));

/** A lesson is stored under each of its excerpts. This gives each one once. */
export const distinctLessons = (answers: Record<string, Lesson[]>): Lesson[] => [
  ...new Map(
    Object.values(answers).flatMap((lessons) => lessons.map((each) => [JSON.stringify(each), each] as const)),
  ).values(),
];
