import type { CallOutcome, PastCall, PastEvent } from "../../clients/protocol/transcripts.ts";
import { shortHash } from "../../lib/hash.ts";

/** Names one call among all transcripts. */
export const refOf = ({ transcript, line, id }: PastCall): string => shortHash(JSON.stringify([transcript, line, id]));

/** A command that fails has been let run too. */
export const wasLetRun = (outcome: CallOutcome | undefined): boolean => outcome === "ran" || outcome === "failed";

/**
 * Shows `note` each call in order. Gives what it returned once the call's outcome is known, or with no outcome if the
 * transcript ends first. A call for which it returns undefined is dropped.
 */
export function* withOutcomes<Note>(
  events: Iterable<PastEvent>,
  note: (call: PastCall) => Note | undefined,
): Generator<[Note, CallOutcome | undefined]> {
  const waiting = new Map<string, Note>();
  let transcript: string | undefined;
  function* unanswered(): Generator<[Note, undefined]> {
    for (const each of waiting.values()) yield [each, undefined];
    waiting.clear();
  }
  for (const event of events) {
    if (event.transcript !== transcript) yield* unanswered();
    transcript = event.transcript;
    if (event.kind === "call") {
      const noted = note(event);
      if (noted !== undefined) waiting.set(event.id ?? `${event.line}.${waiting.size}`, noted);
    } else if (event.kind === "result" && waiting.has(event.id)) {
      yield [waiting.get(event.id) as Note, event.outcome];
      waiting.delete(event.id);
    }
  }
  yield* unanswered();
}
