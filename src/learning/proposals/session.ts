import type { Project } from "../../core/project.ts";
import type { ReplyReader, Step } from "../steps/step.ts";

export const VERSION = 1;

/** Items that are put to a model once, and once more if the gate refuses part of the reply. */
export interface Batch<Answer = unknown> {
  number: number;
  /** The ids of the items to answer. */
  asked: string[];
  first?: Record<string, Answer>;
  /** Why the gate refused parts of the first reply, by item. */
  refused?: Record<string, string[]>;
  second?: Record<string, Answer>;
}

/** One run of `promote` or `learn`, up to the point where the policy is written. */
export interface Session {
  version: typeof VERSION;
  items: { id: string }[];
  batches: Batch[];
}

/** A command that has a model propose rules. Headless and hosted mode run its steps in the same way. */
export interface Proposer<Own extends Session, Reply> {
  command: "promote" | "learn";
  /** The step that a batch waits on. */
  stepFor(batch: Own["batches"][number], session: Own, project: Project, stepFolder: string): Step;
  readerFor(batch: Own["batches"][number], session: Own): ReplyReader<Reply>;
  /** Stores a reply in its batch. If the gate refuses part of a first reply, the batch gets a second step. */
  recordReply(reply: Reply, batch: Own["batches"][number], session: Own, project: Project): void;
}

/** The id of the step that a batch waits on, if any. */
export function pendingStep({ number, first, refused = {}, second }: Batch): string | undefined {
  if (!first) return `propose-${number}`;
  return Object.keys(refused).length > 0 && !second ? `mend-${number}` : undefined;
}

export const pendingSteps = ({ batches }: Session): string[] => batches.flatMap((batch) => pendingStep(batch) ?? []);

/** The ids of the items that a batch's pending step asks about. */
export const askedIn = (batch: Batch): string[] => (batch.first ? Object.keys(batch.refused ?? {}) : batch.asked);

/** The last answer to each item. */
export const lastAnswers = <Answer>(batches: Batch<Answer>[]): Record<string, Answer> =>
  Object.assign({}, ...batches.flatMap(({ first, second }) => [first, second]));
