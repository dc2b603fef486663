import type { InstallTarget } from "../core/client-settings.ts";
import type { Dialect } from "./protocol/dialect.ts";
import type { Headless } from "./protocol/headless.ts";
import type { Setup } from "./protocol/setup.ts";

/**
 * All that rulesmith knows of one client. Each has a folder of its own, and one line in `index.ts`.
 * The hook loads every one, so their parts are plain data and pure functions that need no library.
 */
export interface Client {
  name: string;
  title: string;
  /** The files that can hold or switch off its hooks, relative to the project or starting with `~/`. */
  hookSettings: string[];
  dialect: Dialect;
  setup: Setup;
  headless?: Headless;
  /** Where it looks for a project's skills. */
  skillsFolder: string;
  /** Set if it can host a forge. `init` then gives it the `/forge` skill, in the project's folder or the person's. */
  forgeHost?: { userSkillsDir(target: InstallTarget): string };
  /** How many tokens a session's context holds, by its transcript. */
  contextSize?(transcript: string): number | undefined;
  /** It runs one hook once for each settings file that holds it, Claude Code's included. */
  repeatsHooks?: boolean;
  /** The variable that holds the session's id inside its shell calls. */
  sessionVariable?: string;
}
