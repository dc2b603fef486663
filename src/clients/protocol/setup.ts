import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Env } from "../../core/workspace.ts";
import { isWithin } from "../../workspace/paths.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { launcherOf, RUNTIME_ENTRY } from "../../workspace/runtime.ts";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** How one client is hooked up, as plain data and pure functions. `install/` does all the reading and writing. */
export interface Setup {
  /** Paths in a project which show that it uses this client. */
  signs: string[];
  /** The first holds the hook that judges calls. */
  files(target: InstallTarget): SetupFile[];
  /** What only the person can do before the hooks run, such as trusting the folder. */
  steps?(target: InstallTarget): string[];
  /** How the client would put this shell call to the installed hook. */
  probe(target: InstallTarget, call: { command: string; session: string }): Probe;
  /** Whether the client would take this answer as a refusal. */
  refuses(answer: ProcessResult): boolean;
  /** What, in the client's own settings, keeps the hooks from running. `read` gives a file's JSON, if it has any. */
  faults?(target: InstallTarget, read: ReadJson, readText: ReadText): HookProblem[];
  /** The variables by which the client's settings change where a hook finds Node. */
  hookEnv?(target: InstallTarget, read: ReadJson): Env;
}

export type ReadJson = (file: string) => Json | undefined;
export type ReadText = (file: string) => string | undefined;

export type SetupFile = SettingsFile | OwnFile;

/** A JSON file shared with the user. Entries are merged into its lists, and found again by `isOwnHook`. */
export interface SettingsFile {
  kind: "settings";
  /** Absolute. */
  path: string;
  /** Each `entry` joins the list at `at`, such as `["hooks", "PreToolUse"]`. */
  hooks: { at: string[]; entry: JsonObject }[];
  /** The client reads past comments in it. */
  comments?: boolean;
  /** The list of calls that the client refuses by itself, and how one exact command is spelled there. */
  denyList?: { at: string[]; entry(command: string): string };
  /** It serves this clone alone and stays out of git. Other clones get it when a session starts. */
  local?: boolean;
}

/** A file that is all rulesmith's, such as a plugin. Its text must hold the word `rulesmith`. */
export interface OwnFile {
  kind: "own";
  path: string;
  text: string;
}

/** Run by `/bin/sh -c` at the project's root. */
export interface Probe {
  command: string;
  input: string;
  env?: Env;
}

export interface ProcessResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface HookProblem {
  file?: string;
  problem: string;
  fix: string;
}

export interface HookOptions {
  /** What follows `rulesmith hook`, such as `BeforeTool --agent gemini`. */
  args: string;
  /** The hook judges a call, so a failure to start must block it. Any other hook fails in silence. */
  blocks?: boolean;
  /** The JSON that blocks with a reason, for a client that loses the reason of exit 2. */
  refusal?(reason: string): Json;
  /** The variable that holds the folder where the client started. Without one, the search starts where the hook does. */
  startVariable?: string;
  /**
   * The project's settings file, for a hook that an uncommitted file repeats. That copy outlives a switch to a branch
   * from before the install, so where this file has no such hook, the spare runtime in git's own folder is used.
   */
  spareUnless?: string;
}

/** The POSIX shell line that finds the runtime and runs one hook. The model is shown it, so it is kept short. */
export function hookCommand(target: InstallTarget, options: HookOptions): string {
  const forUser = target.scope === "user";
  const runtime = forUser ? '"$r"' : "$r";
  // Node starts three times slower when it has extra certificates to load, and a little when it resolves links.
  const run = `[ -s ${runtime} ] && NODE_EXTRA_CA_CERTS= node --preserve-symlinks-main ${runtime} hook ${options.args}`;
  const fix = forUser ? "rulesmith init --user" : `git restore ${GUARD_DIR}, or rulesmith init`;
  // The model sees these words in the command on every block, so they must be true even then.
  const reason = `❌ Blocked: rulesmith needs Node 20+ and its runtime (${fix})`;
  const find = forUser ? userRuntime(target) : projectRuntime(options);
  return `${find}; ${run} || ${onFailure(options, reason)}`;
}

function onFailure({ blocks, refusal }: HookOptions, reason: string): string {
  if (!blocks) return "[ $? != 2 ] || exit 2";
  if (refusal) return `{ [ $? != 2 ] || exit 2; echo ${shellQuote(JSON.stringify(refusal(reason)))}; }`;
  return `{ [ $? = 2 ] || echo ${shellQuote(reason)} >&2; exit 2; }`;
}

function userRuntime(target: InstallTarget): string {
  const entry = launcherOf(target);
  const word = (file: string): string => shellQuote(file.replaceAll(path.sep, "/"));
  return isWithin(entry, target.home) ? `r=~/${word(path.relative(target.home, entry))}` : `r=${word(entry)}`;
}

function projectRuntime({ startVariable, spareUnless }: HookOptions): string {
  return [
    startVariable && `cd "$${startVariable}"`,
    `r=${RUNTIME_ENTRY}`,
    // Stopping at .git keeps it from running a runtime that lies above the repository.
    "until [ -e $r -o -e .git -o . -ef .. ]; do cd .. || break; done",
    spareUnless && `[ -e $r ] || grep -qs $r ${spareUnless} || cd "$(git rev-parse --git-common-dir)"`,
  ]
    .filter(Boolean)
    .join("; ");
}
