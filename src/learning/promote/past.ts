import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import { withOnlyRules } from "../../engine/rule-set.ts";
import { findTranscripts, replayTranscripts } from "../../features/replay/transcripts.ts";

/** What new rules would have stopped in the project's past sessions. */
export interface PastStops {
  transcripts: number;
  calls: number;
  rules: { rule: string; calls: number; samples: string[] }[];
}

/** Undefined where there are no new rules or no transcripts. */
export function replayPast(rules: UserRule[], context: Project): PastStops | undefined {
  if (rules.length === 0) return undefined;
  const drafted = withOnlyRules(context, rules, context.policy);
  const replayed = replayTranscripts(findTranscripts([], context.workspace), drafted, { samples: 3 });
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
