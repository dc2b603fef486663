import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import { isWithin } from "../../workspace/paths.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { HOOK_SCRIPT, PLUGIN_ENTRY, RUNTIME_DIR, runtimeDir } from "../../workspace/runtime.ts";
import type { Json } from "./setup.ts";
import { cmdCommand, forEveryShell, powerShellCommand } from "./windows-hook.ts";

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
  /** On Windows, the client may run its hooks in cmd. */
  inCmd?: boolean;
}

/** The line that finds the runtime and runs one hook, in whichever shell a client uses on whichever system. */
export const hookCommand = (target: InstallTarget, options: HookOptions): string =>
  forEveryShell(
    posixCommand(target, options),
    powerShellCommand(target, options),
    options.inCmd ? cmdCommand(target, options) : undefined,
  );

/** The same for a POSIX shell alone. The model is shown it, so it is kept short. */
export function posixCommand(target: InstallTarget, options: HookOptions): string {
  const forUser = target.scope === "user";
  const script = forUser ? '"$r"' : "$r";
  const userFix = target.pluginVariable ? "install the plugin again" : "rulesmith init --user";
  const fix = forUser ? userFix : `git restore ${GUARD_DIR}, or rulesmith init`;
  // The model sees these words in the command on every block, so they must be true even then.
  const reason = `❌ Blocked: rulesmith needs Node 20+ on PATH and its runtime (${fix})`;
  const find = forUser ? userRuntime(target) : projectRuntime(options);
  // The script exits with the answer, so what follows it runs only when there is none.
  return `${find}; set -- ${options.args}; [ -s ${script} ] && . ${script}; ${onFailure(options, reason)}`;
}

function onFailure({ blocks, refusal }: HookOptions, reason: string): string {
  if (!blocks) return "exit 0";
  return refusal ? `echo ${shellQuote(JSON.stringify(refusal(reason)))}` : `echo ${shellQuote(reason)} >&2; exit 2`;
}

function userRuntime(target: InstallTarget): string {
  if (target.pluginVariable) return `r="$${target.pluginVariable}/${path.posix.dirname(PLUGIN_ENTRY)}/${HOOK_SCRIPT}"`;
  const entry = path.join(runtimeDir(target), HOOK_SCRIPT);
  return isWithin(entry, target.home)
    ? `r=~/${shellQuote(path.relative(target.home, entry))}`
    : `r=${shellQuote(entry)}`;
}

function projectRuntime({ startVariable, spareUnless }: HookOptions): string {
  return [
    // Without -P, `cd ..` from a link to a subfolder would leave the project.
    `cd -P ${startVariable ? `"$${startVariable}"` : "."}`,
    `r=${RUNTIME_DIR}/${HOOK_SCRIPT}`,
    // Stopping at .git keeps it from running a runtime that lies above the repository.
    "until [ -e $r -o -e .git -o . -ef .. ]; do cd .. || break; done",
    spareUnless && `[ -e $r ] || grep -qs $r ${spareUnless} || cd "$(git rev-parse --git-common-dir)"`,
  ]
    .filter(Boolean)
    .join("; ");
}
