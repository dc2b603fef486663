/** One reason why Guard is off, or is not doing all that it should. */
export interface Finding {
  /** The kind of cause, for scripts. */
  id: string;
  problem: string;
  mend: string;
  /** Installing again mends it, and overrides no choice of the user's. */
  fixable?: boolean;
  /** Worth knowing, but no fault: it does not fail the run. */
  minor?: boolean;
}

export const fixable = (id: string, problem: string): Finding => ({
  id,
  problem,
  mend: "Run `rulesmith doctor --fix`.",
  fixable: true,
});
