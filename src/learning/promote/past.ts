import type { UserRule } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { narrowed } from "../../engine/active-rules.ts";
import { replayTranscripts } from "../../features/replay/transcripts.ts";

/** What new rules would have stopped in the project's past sessions. */
export interface Past {
  transcripts: number;
  calls: number;
  rules: { rule: string; calls: number; samples: string[] }[];
}

/** Undefined where there are no new rules or no transcripts. */
export function replayPast(rules: UserRule[], { policy, workspace }: Context): Past | undefined {
  if (rules.length === 0) return undefined;
  const replayed = replayTranscripts({ workspace, policy: { ...narrowed(policy, []), rules } }, { samples: 3 });
  if (replayed.transcripts === 0) return undefined;
  return {
    transcripts: replayed.transcripts,
    calls: replayed.calls,
    rules: rules.map(({ id }) => {
      const tally = replayed.rules.find(({ rule }) => rule === id);
      return { rule: id, calls: tally?.calls ?? 0, samples: tally?.samples.map(({ subject }) => subject) ?? [] };
    }),
  };
}
