import { type Command, InvalidArgumentError, Option } from "commander";
import { openProject } from "../../features/project.ts";
import { findForge, isSkillName, nameFor } from "../../learning/forge/intake/name.ts";
import { parseIntake } from "../../learning/forge/intake/question.ts";
import { DEFAULTS, type StartOptions, settingsFor } from "../../learning/forge/intake/settings.ts";
import { MAX_ROUNDS, MIN_ROUNDS } from "../../learning/forge/loop/history.ts";
import { summarize } from "../../learning/forge/report/summary.ts";
import { ENGLISH } from "../../learning/forge/report/words/english.ts";
import {
  type ProgressListener,
  type ResumeOptions,
  resumeForge,
  startForge,
} from "../../learning/forge/runner/lifecycle.ts";
import { type Forge, forgeAt } from "../../learning/forge/state/paths.ts";
import { MAX_MINUTES, MAX_RUNS, succeeded } from "../../learning/forge/state/schema.ts";
import type { LoadedForge } from "../../learning/forge/state/store.ts";
import { AGENT_CHOICES, DEFAULT_AGENT, openBackend } from "../../learning/steps/backend.ts";
import { UserError } from "../../lib/errors.ts";
import { examples, type JsonOption, report } from "../output.ts";
import { readInput } from "../stdin.ts";
import { watchProgress } from "./progress.ts";
import { summaryText } from "./text.ts";

const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};

const amount = (max: number) => (text: string) => {
  const value = Number(text.replace(/^\$/, ""));
  if (value > 0 && value <= max) return value;
  throw new InvalidArgumentError(`Give a number above 0, and at most ${max}.`);
};

const usd = amount(100_000);

export function addRunCommands(forge: Command): void {
  forge
    .command("start")
    .description("Learn a task's rules from real runs, unattended")
    .argument("<task>", "what you want done")
    .option("--name <name>", "the name of the forge and its skill (default: from the task)")
    .option("--success <text>", "what counts as success")
    .option("--every <text>", "how often the task comes round")
    .option(
      "--check <command>",
      "grades each run in its workspace, by TAP lines or exit status (default: a model judges)",
    )
    .option("--cases <dir>", "inputs to learn from; each entry is copied into a workspace as input/")
    .option("--holdout <dir>", "inputs that are sealed until the end, then scored with and without the rules")
    .option("--rounds <n>", `the most rounds (default: ${DEFAULTS.rounds})`, wholeNumber(MIN_ROUNDS, MAX_ROUNDS))
    .option(
      "--runs <n>",
      `executions a round, and at least one a case (default: ${DEFAULTS.runs})`,
      wholeNumber(1, MAX_RUNS),
    )
    .option("--budget <usd>", `the spending cap, where the agent reports cost (default: ${DEFAULTS.budget})`, usd)
    .option("--step-minutes <n>", `the time limit of a step (default: ${DEFAULTS.stepMinutes})`, amount(MAX_MINUTES))
    .option("--setup <command>", "prepares each workspace")
    .option("--allow-tool <name>", "grant one more tool; repeatable", (name, all: string[] = []) => [...all, name])
    .addOption(new Option("--agent <name>", `who does the steps (default: ${DEFAULT_AGENT})`).choices(AGENT_CHOICES))
    .addOption(new Option("--agent-command <command>", "any other agent, with the prompt on stdin").conflicts("agent"))
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        `rulesmith forge start "Digest our competitors' release notes" --every weekly`,
        `rulesmith forge start "Turn input/ into report.md" --check "node check.mjs" --cases samples --holdout sealed`,
      ),
    )
    .action(start);

  forge
    .command("resume")
    .description("Go on from the last finished step")
    .argument("<name>")
    .option(
      "--budget <usd>",
      "how much more it may spend (default: what is left, or after `budget` as much again)",
      usd,
    )
    .option("--step-minutes <n>", "a new time limit for a step", amount(MAX_MINUTES))
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("rulesmith forge resume weekly-digest --budget 5"))
    .action(async (name: string, options: JsonOption & ResumeOptions) => {
      const found = findForge((await openProject()).workspace.root, name);
      await watched(found, options, (listener) => resumeForge(found, options, listener));
    });
}

export async function askAndStart(): Promise<void> {
  const message = "What do you want done, what counts as success, and how often?";
  const { text: ask, isCancel } = await import("@clack/prompts");
  const answer = process.stdin.isTTY ? await ask({ message }) : await pipedAnswer(message);
  if (isCancel(answer)) throw new UserError("Nothing was started.");
  if (!answer?.trim())
    throw new UserError('No task was given. Answer the question, or run: rulesmith forge start "TASK"', 2);
  const { task, ...options } = parseIntake(answer);
  await start(task, options);
}

async function pipedAnswer(question: string): Promise<string> {
  process.stdout.write(`${question}\n`);
  return readInput();
}

async function start(task: string, options: StartOptions & JsonOption & { name?: string }): Promise<void> {
  const name = options.name ?? nameFor(task);
  if (!isSkillName(name)) {
    const rule = "1 to 64 lower-case ASCII letters, digits and single hyphens";
    throw new UserError(`--name also names the skill, so it takes ${rule}. Try ${nameFor(name)}.`, 2);
  }
  const { root } = (await openProject()).workspace;
  const settings = settingsFor(task, options, process.cwd(), root);
  const backend = openBackend(options);
  if (options.budget && !backend?.reportsCost) warn("--budget has no effect, since this agent reports no cost.");
  if (options.allowTool && !backend?.grantsByName)
    warn("--allow-tool has no effect; grant tools in the agent's own settings.");
  const forge = forgeAt(root, name);
  await watched(forge, options, (listener) => startForge(forge, settings, listener));
}

const warn = (text: string): boolean => process.stderr.write(`rulesmith: ${text}\n`);

async function watched(
  forge: Forge,
  options: JsonOption,
  run: (listener: ProgressListener) => Promise<LoadedForge>,
): Promise<void> {
  const progress = watchProgress(forge.name, options);
  const { outcome } = (await run(progress).finally(progress.end)).state;
  const summary = summarize(forge);
  for (const warning of summary.details?.warnings ?? []) if (warning !== ENGLISH.passesUntouched) warn(warning);
  report(options, summary, () => summaryText(summary));
  if (outcome && !succeeded(outcome)) process.exitCode = 1;
}
