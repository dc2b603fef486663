import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "../../../analysis/bash/quote.ts";
import { UserError } from "../../../lib/errors.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { type AgentChoice, DEFAULT_AGENT, openBackend } from "../../steps/backend.ts";
import { checkerFiles, checkerScripts } from "../check/files.ts";
import { MAX_ROUNDS } from "../loop/history.ts";
import { storedCommand } from "../state/portable.ts";
import { type ForgeSettings, taskText } from "../state/schema.ts";
import { listInputs } from "./cases.ts";

export const DEFAULTS = { rounds: MAX_ROUNDS, runs: 3, budget: 20, stepMinutes: 15 };

/** In characters. The task and its success go into every prompt, and into the skill. */
const MAX_TEXT = 20_000;
const MAX_EVERY = 200;

export interface StartOptions extends AgentChoice {
  success?: string;
  every?: string;
  check?: string;
  cases?: string;
  holdout?: string;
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
  for (const [option, value] of Object.entries({ check: options.check, "agent-command": options.agentCommand })) {
    if (value?.trim() === "") throw new UserError(`--${option} is empty. Give it a command, or leave it out.`, 2);
  }
  const inputs = (option: string, given?: string) =>
    given === undefined ? undefined : listInputs(option, given, cwd, root);
  const cases = inputs("--cases", options.cases);
  const holdout = inputs("--holdout", options.holdout);
  const [seen, sealed] = [cases, holdout].map((each) => each && path.resolve(root, each.folder));
  if (seen && sealed && (isWithin(seen, sealed) || isWithin(sealed, seen))) {
    throw new UserError("--cases and --holdout overlap, so nothing would be sealed. Give each its own folder.", 2);
  }

  const described = taskText({ task, success: options.success });
  const check = options.check && fromRoot(options.check, described, cwd, root);
  const portable = (command?: string): string | undefined => command && storedCommand(command, root);
  return {
    task: task.trim(),
    success: options.success?.trim() || undefined,
    every: options.every?.trim() || undefined,
    check: portable(check),
    checkerFiles: check ? checkerFiles(check, described, root) : [],
    cases,
    holdout,
    rounds: options.rounds ?? DEFAULTS.rounds,
    runs: Math.max(options.runs ?? DEFAULTS.runs, cases?.names.length ?? 0),
    budget: openBackend(options)?.reportsCost ? (options.budget ?? DEFAULTS.budget) : undefined,
    stepMinutes: options.stepMinutes ?? DEFAULTS.stepMinutes,
    setup: portable(options.setup),
    allowTools: options.allowTool ?? [],
    agent: options.agentCommand ? undefined : (options.agent ?? DEFAULT_AGENT),
    agentCommand: portable(options.agentCommand),
  };
}

function refuseLong(what: string, text: string | undefined, max: number): void {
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
