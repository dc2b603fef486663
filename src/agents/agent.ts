import type { Dialect } from "./dialect.ts";
import type { Headless } from "./headless.ts";
import type { Setup } from "./setup.ts";

/**
 * All that rulesmith knows of one client. Each has a folder of its own, and one line in `index.ts`.
 * The hook loads every one, so their parts are plain data and pure functions that need no library.
 */
export interface Agent {
  name: string;
  title: string;
  /** The files that can hold or switch off its hooks, relative to the project or starting with `~/`. */
  hookSettings: string[];
  dialect: Dialect;
  setup: Setup;
  headless?: Headless;
  /** Where it looks for a project's skills. */
  skillsFolder: string;
  /** The variable that holds the session's id inside its shell calls. */
  sessionVariable?: string;
}
