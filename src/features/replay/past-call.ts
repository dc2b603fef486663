import type { Action } from "../../core/action.ts";

/** A tool call that a transcript records. Its paths are those of the machine that recorded it. */
export interface PastCall {
  actions: Action[];
  /** Where its session began, which tells the project. */
  startDir: string;
  branch?: string;
  /** ISO 8601. */
  time?: string;
  transcript: string;
  line: number;
}
