// What `promote` and `learn` share: the choice of a model, hosted mode's commands, and writing the policy.

import { type Command, Option } from "commander";
import { CLIENTS } from "../clients/index.ts";
import type { Project } from "../core/project.ts";
import { syncStaticLayer } from "../features/install/static-layer.ts";
import { openProject } from "../features/project.ts";
import { nextStep, submitReply } from "../learning/proposals/hosted.ts";
import HOST_INSTRUCTIONS from "../learning/proposals/hosted.txt";
import { applyChange, type PolicyChange } from "../learning/proposals/policy-file.ts";
import type { Proposer, Session } from "../learning/proposals/session.ts";
import { AGENT_CHOICES, type AgentChoice, type Backend } from "../learning/steps/backend.ts";
import { fillPrompt } from "../learning/steps/step.ts";
import { messageOf } from "../lib/errors.ts";
import { counted, printable } from "../lib/text.ts";
import { hasOwnRuntime } from "../workspace/runtime.ts";
import { colors, examples, type JsonOption, onTerminal, print, report } from "./output.ts";
import { readSubmitted } from "./stdin.ts";

export interface ProposalOptions extends AgentChoice, JsonOption {
  model: boolean;
  yes?: boolean;
}

/** Some clients give their agent a terminal to type in, so a terminal alone does not show that a person is there. */
const isInAgentSession = (): boolean =>
  CLIENTS.some(({ sessionVariable, shellVariable }) => process.env[shellVariable ?? sessionVariable ?? ""]);

export const canAskPerson = ({ yes, json }: ProposalOptions): boolean =>
  !yes && !json && onTerminal && process.stdin.isTTY && !isInAgentSession();

/** Why the default agent cannot be used. The failure of an agent that was asked for by name is thrown. */
export async function whyNoModel(
  backend: Backend,
  project: Project,
  options: AgentChoice,
): Promise<string | undefined> {
  try {
    await backend.check(project.workspace.root);
    return undefined;
  } catch (error) {
    if (options.agent !== undefined || options.agentCommand !== undefined) throw error;
    return `No model is available, so no rule is proposed.\n${messageOf(error)}`;
  }
}

export function showStep(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`${colors.dim(printable(line))}\n`);
}

export const costNotes = (cost: number): string[] => (cost > 0 ? [`The model's work cost $${cost.toFixed(2)}.`] : []);

/** Tells the agent that hosts a run what to do. `decision` says how the person then decides. */
export function instructHost(command: string, pending: string[], decision: string, options: JsonOption): void {
  const instructions = fillPrompt(HOST_INSTRUCTIONS, { command, decision, steps: counted(pending.length, "step") });
  report(options, { version: 1, pending, instructions }, () => instructions);
}

/** Writes the policy, and gives the sentence that says so. `what` is such as "2 rules", and `retry` a command. */
export function writePolicy(change: PolicyChange, what: string, retry: string, project: Project): string {
  const { workspace } = project;
  const added = `Added ${what} to ${change.file}`;
  applyChange(change, workspace, retry);
  syncStaticLayer(project, added);
  return `${added}.${hasOwnRuntime(workspace.root) ? "" : " Guard enforces the policy once `rulesmith init` has run."}`;
}

const addConsentOptions = (command: Command): Command =>
  command.option("-y, --yes", "write the policy without asking").option("--json", "print JSON");

/** `withoutModel` describes `--no-model`. */
export function addProposalOptions(command: Command, withoutModel: string): Command {
  command
    .addOption(
      new Option("--agent <name>", "the agent that proposes the rules (default: claude)").choices(AGENT_CHOICES),
    )
    .addOption(
      new Option(
        "--agent-command <command>",
        "a command that runs any other agent: it reads a prompt and prints a reply",
      ).conflicts("agent"),
    )
    .addOption(new Option("--no-model", withoutModel).conflicts(["agent", "agentCommand"]));
  return addConsentOptions(command);
}

/** Adds `next`, `submit` and `finish`. */
export function addHostedCommands<Own extends Session, Reply>(
  parent: Command,
  proposer: Proposer<Own, Reply>,
  finish: (options: ProposalOptions) => Promise<void>,
): void {
  const own = `rulesmith ${proposer.command}`;

  async function submit(step: string, options: JsonOption): Promise<void> {
    const reply = await readSubmitted(`${own} submit ${step}`);
    const { refused, pending } = submitReply(proposer, step, reply, openProject());
    report(options, { version: 1, step, refused, pending }, () =>
      [
        `Took ${step}.`,
        ...Object.entries(refused).map(([id, faults]) => printable(`  ${id} goes back once: ${faults.join("; ")}.`)),
        `Now run: ${own} ${pending.length > 0 ? "next" : "finish"}`,
      ].join("\n"),
    );
  }

  parent
    .command("next")
    .description("Hosted mode: print the next step as JSON")
    .option("--again", "hand out unanswered steps anew")
    .addHelpText("after", examples(`${own} --agent host && ${own} next`))
    .action(({ again = false }) => print(JSON.stringify(nextStep(proposer, openProject(), again), null, 2)));
  parent
    .command("submit")
    .description("Hosted mode: take a step's reply on standard input")
    .argument("<step>", "the step's id")
    .option("--json", "print JSON")
    .addHelpText("after", examples(`${own} submit propose-1 < reply.json`))
    .action((step: string, _options, command: Command) => submit(step, command.optsWithGlobals()));
  addConsentOptions(parent.command("finish"))
    .description("Show the last run's proposals, and write the policy if you agree")
    .addHelpText("after", examples(`${own} finish --yes`))
    .action((_options, command: Command) => finish(command.optsWithGlobals()));
}
