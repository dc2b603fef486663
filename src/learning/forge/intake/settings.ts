import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "../../../analysis/bash/quote.ts";
import { UserError } from "../../../lib/errors.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { type AgentChoice, DEFAULT_AGENT, openBackend } from "../../steps/backend.ts";
import { checkerFiles, checkerScripts } from "../check/files.ts";
import { MAX_ROUNDS } from "../loop/history.ts";
import { SAMPLE_SIZE } from "../loop/sample.ts";
import { storedCommand } from "../state/portable.ts";
import { type Case, type ForgeSettings, taskText } from "../state/schema.ts";
import { type CaseOptions, distinctCases, givenCases, sealSome } from "./given-cases.ts";

export const DEFAULTS = { rounds: MAX_ROUNDS, runs: 3, budget: 20, stepMinutes: 15 };

/** In characters. The task and its success go into every prompt, and into the skill. */
export const MAX_TEXT = 20_000;
const MAX_EVERY = 200;

export interface StartOptions extends AgentChoice, CaseOptions {
  success?: string;
  every?: string;
  check?: string;
  rounds?: number;
  runs?: number;
  budget?: number;
  stepMinutes?: number;
  setup?: string;
  allowTool?: string[];
}

/** What a person asked for, checked and in the form that is stored. `cwd` is where they typed it. */
export function settingsFor(task: string, options: StartOptions, cwd: string, root: string): ForgeSettings {
  if (!task.trim()) throw new UserError("The task is empty. Say in a sentence what you want done.", 2);
  refuseLong("The task", task, MAX_TEXT);
  refuseLong("--success", options.success, MAX_TEXT);
  refuseLong("--every", options.every, MAX_EVERY);
  refuseEmpty("--agent-command", options.agentCommand);
  const { cases: given, holdout } = sealSome(givenCases(options, cwd, root));
  const cases = distinctCases(given);
  const portable = (command?: string): string | undefined => command && storedCommand(command, root);
  return {
    task: task.trim(),
    success: options.success?.trim() || undefined,
    every: options.every?.trim() || undefined,
    ...checkerSettings(options.check, taskText({ task, success: options.success }), cwd, root),
    cases,
    holdout,
    rounds: options.rounds ?? DEFAULTS.rounds,
    runs: runsFor(cases, options.runs ?? DEFAULTS.runs),
    budget: openBackend(options)?.reportsCost ? (options.budget ?? DEFAULTS.budget) : undefined,
    stepMinutes: options.stepMinutes ?? DEFAULTS.stepMinutes,
    setup: portable(options.setup),
    allowTools: options.allowTool ?? [],
    agent: options.agentCommand ? undefined : (options.agent ?? DEFAULT_AGENT),
    agentCommand: portable(options.agentCommand),
  };
}

/** Executions a round: at least one for each case, up to the size of a sample. */
export const runsFor = (cases: Case[], wanted: number): number => Math.max(wanted, Math.min(cases.length, SAMPLE_SIZE));

export function checkerSettings(
  given: string | undefined,
  task: string,
  cwd: string,
  root: string,
): Pick<ForgeSettings, "check" | "checkerFiles"> {
  refuseEmpty("--check", given);
  const check = given && fromRoot(given, task, cwd, root);
  return { check: check && storedCommand(check, root), checkerFiles: check ? checkerFiles(check, task, root) : [] };
}

export function refuseEmpty(option: string, value: string | undefined): void {
  if (value?.trim() === "") throw new UserError(`${option} is empty. Give it a value, or leave it out.`, 2);
}

export function refuseLong(what: string, text: string | undefined, max: number): void {
  if (!text || text.length <= max) return;
  const fix = "Put the details in a file of the project, and name that in the task.";
  throw new UserError(`${what} has ${text.length} characters, and the limit is ${max}. ${fix}`, 2);
}

/** The checker runs at a workdir's root, where a path from a subfolder, or out of the project, would lead nowhere. */
function fromRoot(check: string, task: string, cwd: string, root: string): string {
  return checkerScripts(check, task, root).reduce((command, script) => {
    const file = path.resolve(cwd, script);
    const inProject = isWithin(file, root);
    if (path.isAbsolute(script) || !fs.existsSync(file) || (inProject && cwd === root)) return command;
    const moved = `${inProject ? "." : root}/${path.relative(root, file)}`;
    const words = command.split(/(\s+)/);
    return words.map((word) => (word.replace(/["']/g, "") === script ? shellQuote(moved) : word)).join("");
  }, check);
}
