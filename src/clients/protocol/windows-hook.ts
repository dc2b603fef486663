import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { isWithin } from "../../workspace/paths.ts";
import { launcherOf, PLUGIN_ENTRY, RUNTIME_ENTRY } from "../../workspace/runtime.ts";
import type { HookOptions } from "./hook-command.ts";

// The hook's command for Windows' shells. It holds no double quotes, which clients pass on in different ways.

export const powerShellQuote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** The launcher's path: from the project's root, the plugin's folder or the home folder, or else absolute. */
export function launcherPath(target: InstallTarget): string {
  if (target.scope === "project") return RUNTIME_ENTRY;
  if (target.pluginVariable) return PLUGIN_ENTRY;
  const launcher = launcherOf(target);
  return isWithin(launcher, target.home) ? path.relative(target.home, launcher) : launcher;
}

/** Sets `$r` to the launcher, as the POSIX command finds it. */
function findLauncher(target: InstallTarget, { startVariable, spareUnless }: HookOptions): string[] {
  const file = powerShellQuote(launcherPath(target));
  if (target.scope === "user") {
    return [`$r=[IO.Path]::Combine(${target.pluginVariable ? `$env:${target.pluginVariable}` : "$HOME"},${file})`];
  }
  const spare = `if(!(Test-Path -Lit $d/$r)-and!(sls $r -Lit $d/${spareUnless} -ea 0)){$d=git -C $d rev-parse --path-format=absolute --git-common-dir}`;
  return [
    `$d=${startVariable ? `$env:${startVariable}` : "$pwd"}`,
    `$r=${file}`,
    "while($d-and!(gi -Force -Lit $d/$r,$d/.git -ea 0)){$d=Split-Path $d}",
    ...(spareUnless ? [spare] : []),
    "$r=$d,$r-join'/'",
  ];
}

/** The PowerShell line that finds the runtime and runs one hook in a fresh process. */
export function powerShellCommand(target: InstallTarget, options: HookOptions): string {
  const { args, blocks, refusal } = options;
  const node = `node $r hook ${args}`;
  const run = `if($in){$in|${node}}else{${node}}; if($LASTEXITCODE-in0,2){exit $LASTEXITCODE}`;
  const reason = "Blocked: rulesmith needs Node 20+ on PATH and its runtime";
  const json =
    refusal && `${powerShellQuote(JSON.stringify(refusal(reason)).replaceAll('"', "~"))}-replace'~',[char]34; exit 0`;
  const onFailure = blocks ? (json ?? `[Console]::Error.Write('${reason}'); exit 2`) : "exit 0";
  return [
    ...findLauncher(target, options),
    `if((gi -Force -Lit $r -ea 0).Length-and(gcm node -ea 0)){${run}}`,
    onFailure,
  ].join("; ");
}

/** The line for cmd. Its clients run hooks in the project's root, and it cannot quote a path with a space. */
export function cmdCommand(target: InstallTarget, { args, blocks }: HookOptions): string {
  const start = target.scope === "user" ? "pushd %USERPROFILE% & " : "";
  // For a bare `node`, cmd would open a `node.js` that lies in the project.
  return `${start}node.exe ${launcherPath(target)} hook ${args} & ${blocks ? "if errorlevel 1 exit 2" : "exit 0"}`;
}

/**
 * One line that each shell reads as its own command, so that one committed entry serves every system.
 * - To sh, the first word after `-Desc` is quoted text, and the PowerShell command is a comment.
 * - To PowerShell, `<# … #>` is a comment. `set` keeps the payload in `$in`, since Cursor pipes it into the line.
 * - To cmd, single quotes mean nothing, and all that follows `rem` is a comment.
 */
export function forEveryShell(posix: string, powerShell: string, cmd?: string): string {
  const forCmd = cmd === undefined ? "" : `x' 2>nul & ${cmd} & rem '`;
  return `set in -Desc ${forCmd}\\'' <#'; ${posix}; exit #>; ${powerShell}`;
}

/** What a line from `forEveryShell` hands to `rulesmith hook`. */
export const hookArgumentsIn = (command: string): string[] =>
  /\{node \$r hook ([^}]*)\}/.exec(command)?.[1]?.split(" ") ?? [];
