import { type Command, Option } from "commander";
import type { Project } from "../core/project.ts";
import { syncStaticLayer } from "../features/install/static-layer.ts";
import { openProject } from "../features/project.ts";
import { readForged } from "../learning/promote/from-forge.ts";
import { openGate } from "../learning/promote/gate/context.ts";
import { runHeadless } from "../learning/promote/headless.ts";
import { nextStep, submitReply } from "../learning/promote/hosted.ts";
import HOST_INSTRUCTIONS from "../learning/promote/hosted.txt";
import { replayPast } from "../learning/promote/past.ts";
import { applyChange, planChange } from "../learning/promote/policy-file.ts";
import {
  type PromoteResult,
  promotedBefore,
  resultFromAnswers,
  resultWithoutModel,
} from "../learning/promote/result.ts";
import { newSession, pendingSteps } from "../learning/promote/session.ts";
import { loadSession, replaceSession } from "../learning/promote/session-file.ts";
import { readDocuments } from "../learning/promote/sources.ts";
import { AGENT_CHOICES, type AgentChoice, type Backend, openBackend } from "../learning/steps/backend.ts";
import { fillPrompt } from "../learning/steps/step.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import { counted, printable } from "../lib/text.ts";
import { askLine } from "./ask.ts";
import { colors, examples, type JsonOption, onTerminal, print, report } from "./output.ts";
import { readSubmitted } from "./stdin.ts";

interface Options extends AgentChoice, JsonOption {
  forge?: string;
  model: boolean;
  yes?: boolean;
  again?: boolean;
}

async function consents(question: string, { yes, json }: Options): Promise<boolean> {
  if (yes || json || !onTerminal || !process.stdin.isTTY) return yes === true;
  return /^y(?:es)?$/i.test((await askLine(`${question} [y/N] `))?.trim() ?? "");
}

/** Shows the table and the diff, and writes the policy on a yes. */
async function conclude(result: PromoteResult, project: Project, options: Options): Promise<void> {
  // The table needs string-width, which takes longer to load than most commands take to run.
  const { countByStatus, resultText } = await import("./promote/output.ts");
  const { files, rows, kept, notes } = result;
  const rules = kept.map(({ entry }) => entry);
  const change = rules.length > 0 ? planChange(rules, project.workspace) : undefined;
  const past = replayPast(
    kept.map(({ rule }) => rule),
    project,
  );
  if (!options.json) print(resultText(result, past, change?.diff));
  const what = `${counted(rules.length, "rule")} to ${change?.file}`;
  const written = change !== undefined && (await consents(`Add ${what}?`, options));
  if (written) {
    applyChange(change, project.workspace);
    await syncStaticLayer(project).catch((error: unknown) => {
      throw new UserError(`Added ${what}, but the deny list is not in step. ${messageOf(error)}`);
    });
  }
  if (options.json) {
    const table = { files, prohibitions: rows, counts: countByStatus(rows) };
    print(JSON.stringify({ version: 1, ...table, rules, past, diff: change?.diff ?? "", written, notes }, null, 2));
  } else if (written) {
    const isInstalled = project.workspace.kindOf(`${project.workspace.root}/.rulesmith/runtime`);
    print(`\nAdded ${what}.${isInstalled ? "" : " Guard enforces the policy once `rulesmith init` has run."}`);
  } else if (change) print(`\nNothing was written. To add ${what}: rulesmith promote finish --yes`);
}

/** Why the default agent cannot be used. The failure of an agent that was asked for by name is thrown. */
async function whyNoModel(backend: Backend, project: Project, options: Options): Promise<string | undefined> {
  try {
    await backend.check(project.workspace.root);
    return undefined;
  } catch (error) {
    if (options.agent !== undefined || options.agentCommand !== undefined) throw error;
    return `No model is at hand, so no rule is proposed.\n${messageOf(error)}`;
  }
}

async function start(files: string[], options: Options): Promise<void> {
  const { forge } = options;
  if (forge !== undefined && files.length > 0) throw new UserError("Give files or --forge, not both.", 2);
  const backend = openBackend(options);
  const project = await openProject();
  const { workspace } = project;
  const gate = openGate(project, forge);
  const documents =
    forge === undefined ? readDocuments(files, process.cwd(), workspace) : readForged(forge, workspace).documents;
  const session = newSession(documents, (item) => !promotedBefore(item, gate), forge);
  const steps = pendingSteps(session);

  const noModel =
    options.model && backend && steps.length > 0 ? await whyNoModel(backend, project, options) : undefined;
  if (!options.model || noModel) {
    return conclude({ ...resultWithoutModel(session, gate), notes: noModel ? [noModel] : [] }, project, options);
  }
  if (!backend) {
    replaceSession(session, workspace);
    const instructions = fillPrompt(HOST_INSTRUCTIONS, { steps: counted(steps.length, "step") });
    if (steps.length > 0) return report(options, { version: 1, pending: steps, instructions }, () => instructions);
    return finish(options);
  }
  const cost = await runHeadless(session, backend, gate, ({ id, file, prohibitions }) => {
    const line = `${id}: asking about ${counted(prohibitions.length, "prohibition")} in ${printable(file)}`;
    if (process.stderr.isTTY) process.stderr.write(`${colors.dim(line)}\n`);
  });
  // The session is saved so that `finish` can write the rules later, without paying for them again.
  if (steps.length > 0) replaceSession(session, workspace);
  const now = await openProject();
  const result = resultFromAnswers(session, openGate(now, forge));
  if (cost > 0) result.notes.push(`The model's work cost $${cost.toFixed(2)}.`);
  return conclude(result, now, options);
}

async function finish(options: Options): Promise<void> {
  const project = await openProject();
  const session = loadSession(project.workspace);
  const pending = pendingSteps(session);
  if (pending.length > 0) {
    throw new UserError(
      `These steps have no reply yet: ${pending.join(", ")}. Run \`rulesmith promote next --again\`.`,
    );
  }
  return conclude(resultFromAnswers(session, openGate(project, session.forge)), project, options);
}

async function submit(step: string, options: Options): Promise<void> {
  const reply = await readSubmitted(`rulesmith promote submit ${step}`);
  const { refused, pending } = submitReply(step, reply, await openProject());
  report(options, { version: 1, step, refused, pending }, () =>
    [
      `Took ${step}.`,
      ...Object.entries(refused).map(([id, faults]) => printable(`  ${id} goes back once: ${faults.join("; ")}.`)),
      `Now run: rulesmith promote ${pending.length > 0 ? "next" : "finish"}`,
    ].join("\n"),
  );
}

export function addPromoteCommand(program: Command): void {
  const promote = program
    .command("promote")
    .description("Turn rules in prose into tested rules that Guard enforces")
    .argument("[file...]", "files or folders (default: CLAUDE.md, AGENTS.md and .claude/rules/)")
    .option("--forge <name>", "read this forge's rules, and test proposals against its runs")
    .addOption(new Option("--agent <name>", "who proposes the rules; claude unless given").choices(AGENT_CHOICES))
    .addOption(
      new Option("--agent-command <command>", "any other agent: it reads a prompt and prints a reply").conflicts(
        "agent",
      ),
    )
    .addOption(
      new Option("--no-model", "only say whether Guard stops the commands that the prose forbids").conflicts([
        "agent",
        "agentCommand",
      ]),
    )
    .option("-y, --yes", "write the policy without asking")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "rulesmith promote",
        "rulesmith promote --no-model docs/RULES.md",
        "rulesmith promote --forge weekly-report",
      ),
    )
    .action(start);
  promote
    .command("next")
    .description("Hosted mode: print the next step as JSON")
    .option("--again", "hand out unanswered steps anew")
    .addHelpText("after", examples("rulesmith promote --agent host && rulesmith promote next"))
    .action(async ({ again = false }: Options) => print(JSON.stringify(nextStep(await openProject(), again), null, 2)));
  promote
    .command("submit")
    .description("Hosted mode: take a step's reply on standard input")
    .argument("<step>", "the step's id")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith promote submit propose-1 < reply.json"))
    .action((step: string, _options, command: Command) => submit(step, command.optsWithGlobals()));
  promote
    .command("finish")
    .description("Show the last run's table and diff, and write the policy on a yes")
    .option("-y, --yes", "write the policy without asking")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith promote finish --yes"))
    .action((_options, command: Command) => finish(command.optsWithGlobals()));
}
