import type { ClientCommand, ConfigFile, InstallTarget } from "../../core/client-settings.ts";
import type { Env } from "../../core/workspace.ts";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** How one client is hooked up, as plain data and pure functions. `install/` does all the reading and writing. */
export interface Setup {
  /** Paths in a project which show that it uses this client. */
  signs: string[];
  /** The first holds the hook that judges calls. */
  files(target: InstallTarget): SetupFile[];
  /** What only the person can do before the hooks run, such as trusting the folder. */
  steps?(target: InstallTarget, readText: ClientCommand["readText"]): string[];
  /** How the client would put this shell call to the installed hook. */
  probe(target: InstallTarget, call: { command: string; session: string }): Probe;
  /** Whether the client would take this answer as a refusal. */
  refuses(answer: ProcessResult): boolean;
  /** The variables by which the client's settings change where a hook finds Node. */
  hookEnv?(target: InstallTarget, readText: ClientCommand["readText"]): Env;
}

export type SetupFile = SettingsFile | OwnFile;

/** A JSON file shared with the user. Entries are merged into its lists, and found again by `isOwnHook`. */
export interface SettingsFile extends ConfigFile {
  kind: "settings";
  /** Each `entry` joins the list at `at`, such as `["hooks", "PreToolUse"]`. */
  hooks: { at: string[]; entry: JsonObject }[];
  /** Top-level values without which the client ignores the file. */
  required?: JsonObject;
}

/** A file that is all rulesmith's, such as a plugin. Its text must hold the word `rulesmith`. */
export interface OwnFile {
  kind: "own";
  path: string;
  text: string;
}

/** Run at the project's root. */
export interface Probe {
  /** A hook's command, for the system's shell, or else a program with its arguments. */
  command: string | string[];
  input: string;
  env?: Env;
}

export interface ProcessResult {
  status: number | null;
  stdout: string;
  stderr: string;
}
