import { shellQuote } from "../../analysis/bash/quote.ts";
import type { Action } from "../../core/action.ts";
import type { Env } from "../../core/workspace.ts";
import { parseJson } from "../../lib/read.ts";
import type { ProcessResult } from "./setup.ts";
import { forEveryShell, powerShellQuote } from "./windows-hook.ts";

/** What a step may do: read files; also use the web; also run commands and change files. */
export type Access = "read" | "research" | "work";

export interface HeadlessOptions {
  access: Access;
  /** More tools to grant, by the client's own names. */
  allowTools: string[];
  /** The program and arguments that start rulesmith, for Guard's hook. */
  rulesmith: string[];
  /** The most that this run may spend, in US dollars. */
  budget?: number;
  env: Env;
}

/** The agent itself failed, which says nothing about the task. Only a `transient` fault is worth another try. */
export interface AgentFault {
  kind: "transient" | "lasting" | "budget";
  message: string;
}

/** One run of an agent. What a back end cannot see is absent. */
export interface Turn {
  /** What it said last. */
  text: string;
  fault?: AgentFault;
  /** In US dollars. */
  cost?: number;
  /** Every call that it tried, stopped ones too. */
  actions?: Action[];
  /** Tools that it wanted and had not been granted. */
  refusedTools?: string[];
  /** What each page that it could not fetch answered, with the address. */
  fetchErrors?: string[];
}

/** How one client runs unattended, as pure functions. `steps/` starts the process, with the prompt on stdin. */
export interface Headless {
  program: string;
  /** The commands that install it and log in. */
  install: string;
  login: string;
  /** Arguments that ask about the login and spend nothing. */
  loginArgs: string[];
  isLoggedIn(
    answer: ProcessResult,
    facts: { env: Env; home: string; readText(file: string): string | undefined },
  ): boolean;
  reportsCost: boolean;
  /** Whether `allowTools` means anything to it. */
  grantsByName: boolean;
  launch(launch: HeadlessOptions): { args: string[]; env?: Env };
  read(answer: ProcessResult, cwd: string): Turn;
  /** The shell line that does an installed skill's task, unattended. */
  skillCommand(name: string, allowTools: string[]): string;
}

/** The shell line of a hook that blocks the call whenever it cannot judge it. */
export function guardCommand(rulesmith: string[], args: string): string {
  const reason = "'Blocked: rulesmith cannot start'";
  const posix = `NODE_EXTRA_CA_CERTS= ${rulesmith.map(shellQuote).join(" ")} hook ${args} || { [ $? = 2 ] || echo ${reason} >&2; exit 2; }`;
  const powerShell = `& ${rulesmith.map(powerShellQuote).join(" ")} hook ${args}; if($?){exit 0}; if($LASTEXITCODE-ne2){[Console]::Error.Write(${reason})}; exit 2`;
  return forEveryShell(posix, powerShell);
}

/** The objects of a JSON-lines stream. Clients print banners and warnings among them. */
export const streamEvents = <Event>(stream: string): Event[] =>
  stream.split("\n").flatMap((line) => (line.startsWith("{") && parseJson<Event>(line)) || []);

/** Says how a process that gave no usable result ended. */
export function endedWith({ status, stdout, stderr }: ProcessResult): string {
  // A long stack trace would push out the error that it follows.
  const said = (stderr.trim() || stdout.trim()).replace(/^[ \t]+at .*\n/gm, "").slice(-600);
  return `${status === null ? "it was killed" : `it exited with status ${status}`}${said ? `: ${said}` : ""}`;
}
