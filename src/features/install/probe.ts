import { spawnSync } from "node:child_process";
import type { Client } from "../../clients/client.ts";
import type { Probe, ProcessResult } from "../../clients/protocol/setup.ts";
import { hookArgumentsIn } from "../../clients/protocol/windows-hook.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Project } from "../../core/project.ts";
import { decide } from "../../engine/decide.ts";
import { bestEffort } from "../../lib/debug.ts";
import { ownProgram } from "../../lib/own-program.ts";
import { PROBE_SESSION } from "../../state/log/entry.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { launcherOf } from "../../workspace/runtime.ts";

/** A call put to an installed hook. Only the hook runs, never the call. */
export interface ProbeResult {
  agent: string;
  command: string;
  refused: boolean;
  status: number | null;
  /** What the hook said. */
  reason: string;
}

const WRONG = ["git push origin main", "git reset --hard", "cat .env", "vercel --prod", "rm -rf /"];
const HARMLESS = ["git status", "pwd", "true"];

const firstJudged = (verdict: string, commands: string[], project: Project): string | undefined =>
  commands.find(
    (command) =>
      decide({ kind: "run", shell: "bash", command, cwd: project.workspace.root }, project).verdict === verdict,
  );

/** A call that this project's policy denies, and one that it passes, where there are such. */
export const deniedCall = (project: Project): string | undefined => firstJudged("deny", WRONG, project);
export const passedCall = (project: Project): string | undefined => firstJudged("pass", HARMLESS, project);

/** A file that cannot be read says nothing, to doctor as to the client. */
export const readClientFile = (file: string): string | undefined => bestEffort(() => openWorkspace("/").readText(file));

/** On Windows, clients prefer PowerShell 7 to the built-in one. Where neither starts, the runtime alone is tried. */
function inSystemShell(command: string, target: InstallTarget): string[] {
  if (process.platform !== "win32") return ["/bin/sh", "-c", command];
  const options = ["-NoProfile", "-NonInteractive", "-Command"];
  const starts = (name: string): boolean => spawnSync(name, [...options, "exit 7"], { env: target.env }).status === 7;
  const shell = ["pwsh", "powershell"].map(ownProgram).find(starts);
  return shell
    ? [shell, ...options, command]
    : [ownProgram("node"), launcherOf(target), "hook", ...hookArgumentsIn(command)];
}

function runAsHook(target: InstallTarget, { setup }: Client, { command, input, env }: Probe): ProcessResult {
  const [program = "", ...args] = typeof command === "string" ? inSystemShell(command, target) : command;
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: target.root,
    // A check of the install leaves no process behind.
    env: { ...target.env, RULESMITH_RESIDENT: "0", ...setup.hookEnv?.(target, readClientFile), ...env },
    input,
    encoding: "utf8",
    timeout: 60_000,
  });
  return { status, stdout: stdout ?? "", stderr: stderr || (status === null ? (error?.message ?? "") : "") };
}

/** Runs the hook's command as the client would. It is the command that `init` writes, never one read from a file. */
export function tryCall(target: InstallTarget, client: Client, command: string): ProbeResult {
  const answer = runAsHook(target, client, client.setup.probe(target, { command, session: PROBE_SESSION }));
  // Each dialect has its own name for the field that holds the message.
  const inJson = /"(?:[^"\\]|\\.)*Blocked(?:[^"\\]|\\.)*"/.exec(answer.stdout)?.[0];
  const reason: string = (inJson && JSON.parse(inJson)) || answer.stderr || answer.stdout;
  return {
    agent: client.name,
    command,
    refused: client.setup.refuses(answer),
    status: answer.status,
    reason: reason.trim(),
  };
}

/** The major version of the Node that the hook would find. */
export function nodeVersion(target: InstallTarget, client: Client): number | undefined {
  const major = /^v(\d+)/.exec(runAsHook(target, client, { command: ["node", "--version"], input: "" }).stdout)?.[1];
  return major ? Number(major) : undefined;
}
