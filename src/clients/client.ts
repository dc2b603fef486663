import type { ClientSettings, InstallTarget } from "../core/client-settings.ts";
import type { Dialect } from "./protocol/dialect.ts";
import type { Setup } from "./protocol/setup.ts";

/**
 * What Guard knows of one client. Each has a file or folder of its own, and one line in `index.ts`.
 * The hook loads every client on each call, so the parts that only the CLI needs are in `extras.ts`.
 */
export interface Client {
  name: string;
  title: string;
  dialect: Dialect;
  settings: ClientSettings;
  setup: Setup;
  /** Where it looks for a project's skills. */
  skillsFolder: string;
  /** Keeps it from filling in what looks like a placeholder in a skill's text. */
  escapeSkill?(text: string): string;
  /** Set if it can host a forge. `init` then gives it the `/forge` skill, in the project's folder or the person's. */
  forgeHost?: { userSkillsDir(target: InstallTarget): string };
  /** How many tokens a session's context holds, by its transcript. */
  contextSize?(transcript: string): number | undefined;
  /** It runs one hook once for each settings file that holds it, Claude Code's included. */
  repeatsHooks?: boolean;
  /** It does not say whether a command passed, so a check that a rule waits for goes through `rulesmith run`. */
  hidesExitStatus?: boolean;
  /** Nothing can send it back to work at the end of a turn. */
  hasNoStop?: boolean;
  /** The variable that holds the session's id inside its shell calls. */
  sessionVariable?: string;
  /** A variable that is set in its agent's shell, if it has no `sessionVariable`. */
  shellVariable?: string;
}
