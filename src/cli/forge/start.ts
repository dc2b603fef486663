import { type Command, InvalidArgumentError, Option } from "commander";
import { openProject } from "../../features/project.ts";
import { findForge, isSkillName, nameFor, saysEnough } from "../../learning/forge/intake/name.ts";
import { parseIntake } from "../../learning/forge/intake/question.ts";
import { DEFAULTS, type StartOptions, settingsFor } from "../../learning/forge/intake/settings.ts";
import { MAX_ROUNDS, MIN_ROUNDS } from "../../learning/forge/loop/history.ts";
import { SAMPLE_SIZE } from "../../learning/forge/loop/sample.ts";
import {
  type ProgressListener,
  type ResumeOptions,
  resumeForge,
  startForge,
} from "../../learning/forge/runner/lifecycle.ts";
import { type Forge, forgeAt, latestOf } from "../../learning/forge/state/paths.ts";
import { isCutShort, MAX_MINUTES, MAX_RUNS } from "../../learning/forge/state/schema.ts";
import { readState } from "../../learning/forge/state/store.ts";
import { AGENT_CHOICES, DEFAULT_AGENT, openBackend } from "../../learning/steps/backend.ts";
import { UserError } from "../../lib/errors.ts";
import { askLine } from "../ask.ts";
import { colors, examples, type JsonOption } from "../output.ts";
import { readInput } from "../stdin.ts";
import { warn, watchForge, watchVerification } from "./watch.ts";

const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};

const amount = (max: number) => (text: string) => {
  const value = Number(text.replace(/^\$/, ""));
  if (value > 0 && value <= max) return value;
  throw new InvalidArgumentError(`Give a number above 0, and at most ${max}.`);
};

const INVITATION =
  'If you have work that was done well before, add "Examples are in FOLDER". Each holds input/ and expected/.';

type StartCommandOptions = StartOptions & JsonOption & { name?: string };

const usd = amount(100_000);

const withStartOptions = (command: Command): Command =>
  command
    .option("--name <name>", "the name of the forge and its skill (default: from the task)")
    .option("--success <text>", "what counts as success")
    .option("--every <text>", "how often the task is done, such as weekly")
    .option(
      "--check <command>",
      "a command that grades each run, by TAP lines or its exit status (default: a model judges)",
    )
    .option("--examples <dir>", "finished work to learn from; each entry holds input/ and expected/")
    .option("--cases <dir>", "inputs to learn from; each entry is copied into a workspace as input/")
    .option("--holdout <dir>", "inputs to keep out of the learning; at the end they are run with and without the rules")
    .option(
      "--rounds <n>",
      `the maximum number of rounds (default: ${DEFAULTS.rounds})`,
      wholeNumber(MIN_ROUNDS, MAX_ROUNDS),
    )
    .option(
      "--runs <n>",
      `runs in each round; each case gets at least one, for up to ${SAMPLE_SIZE} cases (default: ${DEFAULTS.runs})`,
      wholeNumber(1, MAX_RUNS),
    )
    .option("--budget <usd>", `the spending cap, where the agent reports cost (default: ${DEFAULTS.budget})`, usd)
    .option("--step-minutes <n>", `the time limit of a step (default: ${DEFAULTS.stepMinutes})`, amount(MAX_MINUTES))
    .option("--setup <command>", "a command that prepares each run's workspace, such as npm ci")
    .option("--allow-tool <name>", "let the agent use one more tool; can be repeated", (name, all: string[] = []) => [
      ...all,
      name,
    ])
    .addOption(
      new Option("--agent <name>", `the agent that does the steps (default: ${DEFAULT_AGENT})`).choices(AGENT_CHOICES),
    )
    .addOption(
      new Option(
        "--agent-command <command>",
        "a command that runs any other agent, which gets the prompt on stdin",
      ).conflicts("agent"),
    )
    .option("--json", "print the result as JSON");

export function addRunCommands(forge: Command): void {
  // Options of `forge` itself would be taken away from its subcommands, so a hidden default command has them.
  withStartOptions(forge.command("ask", { isDefault: true, hidden: true }))
    .argument("[words...]")
    .action(([word]: string[], options: StartCommandOptions) => {
      if (word) throw new UserError(`forge has no command "${word}". See \`rulesmith forge --help\`.`, 2);
      return askAndStart(options);
    });

  withStartOptions(forge.command("start"))
    .description("Learn a task's rules from real runs, unattended")
    .argument("<task>", "what you want done")
    .addHelpText(
      "after",
      examples(
        `rulesmith forge start "Digest our competitors' release notes" --every weekly`,
        `rulesmith forge start "Write the month's report from input/" --examples past-reports`,
        `rulesmith forge start "Turn input/ into report.md" --check "node check.mjs" --cases samples --holdout sealed`,
      ),
    )
    .action(start);

  forge
    .command("resume")
    .description("Continue a forge from its last finished step")
    .argument("<name>")
    .option(
      "--budget <usd>",
      "how much more it may spend (default: what is left; if nothing is, the same amount again)",
      usd,
    )
    .option("--step-minutes <n>", "a new time limit for a step", amount(MAX_MINUTES))
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("rulesmith forge resume weekly-digest --budget 5"))
    .action(resume);
}

async function resume(name: string, options: JsonOption & ResumeOptions): Promise<void> {
  const forge = findForge(openProject().workspace.root, name);
  const latest = latestOf(forge);
  const isOpen = (each: Forge): boolean => {
    const { outcome } = readState(each);
    return !outcome || isCutShort(outcome);
  };
  const run = (each: Forge) => (listener: ProgressListener) => resumeForge(each, options, listener);
  if (latest !== forge && isOpen(latest)) return watchVerification(latest, options, run(latest));
  if (!isOpen(forge))
    warn(
      `${name} has finished, so there is nothing to resume. To go on from its rules: rulesmith forge improve ${name}`,
    );
  await watchForge(forge, options, run(forge));
}

async function askAndStart(options: StartCommandOptions): Promise<void> {
  const answer = await ask("What do you want done, what counts as success, and how often?", options);
  if (!answer.trim())
    throw new UserError('No task was given. Answer the question, or run: rulesmith forge start "TASK"', 2);
  const { task, ...said } = parseIntake(answer);
  await start(task, { ...said, ...options });
}

async function ask(question: string, { json, examples }: StartCommandOptions): Promise<string> {
  const output = json ? process.stderr : process.stdout;
  output.write(`${question}\n${examples ? "" : `${colors.dim(INVITATION)}\n`}`);
  if (!process.stdin.isTTY) return readInput();
  const answer = await askLine("> ", output);
  if (answer === undefined) throw new UserError("Nothing was started.");
  return answer;
}

async function start(task: string, options: StartCommandOptions): Promise<void> {
  const name = options.name ?? nameFor(task);
  if (!isSkillName(name)) {
    const rule = "1 to 64 lower-case ASCII letters, digits and single hyphens";
    throw new UserError(`--name also names the skill, so it takes ${rule}. Try ${nameFor(name)}.`, 2);
  }
  const { root } = openProject().workspace;
  const settings = settingsFor(task, options, process.cwd(), root);
  const backend = openBackend(options);
  if (options.budget && !backend?.reportsCost) warn("--budget has no effect, since this agent reports no cost.");
  if (options.allowTool && !backend?.grantsByName)
    warn("--allow-tool has no effect; grant tools in the agent's own settings.");
  const forge = forgeAt(root, name);
  if (!options.name && !saysEnough(task))
    warn(`The forge and its skill are named ${name}. To choose the name, use --name.`);
  await watchForge(forge, options, (listener) => startForge(forge, settings, listener));
}
