import { UserError } from "../../lib/errors.ts";

/** One reason why Guard is off, or is not doing all that it should. */
export interface Diagnosis {
  /** The kind of cause, for scripts. */
  id: string;
  problem: string;
  fix: string;
  /** Installing again fixes it, and overrides no choice of the user's. */
  fixable?: boolean;
  /** Worth knowing, but no fault: it does not fail the run. */
  minor?: boolean;
}

export const fixable = (id: string, problem: string): Diagnosis => ({
  id,
  problem,
  fix: "Run `rulesmith doctor --fix`.",
  fixable: true,
});

/** A file that cannot be read, as a diagnosis. Any other error is thrown on. */
export function unreadable(id: string, error: unknown): Diagnosis {
  if (!(error instanceof UserError)) throw error;
  return { id, problem: error.problem, fix: error.fix ?? "Fix it, then try again." };
}

/** The check's diagnoses, or else the reason why its file cannot be read. */
export function unlessUnreadable(id: string, check: () => Diagnosis[]): Diagnosis[] {
  try {
    return check();
  } catch (error) {
    return [unreadable(id, error)];
  }
}
