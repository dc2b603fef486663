import type { Command } from "commander";
import { clientNamed } from "../features/install/target.ts";
import { findForge } from "../learning/forge/intake/name.ts";
import { computePosition } from "../learning/forge/loop/position.ts";
import { reportByHand } from "../learning/forge/report/by-hand.ts";
import { toMarkdown } from "../learning/forge/report/markdown.ts";
import { adviceFor } from "../learning/forge/report/opening.ts";
import { buildReport } from "../learning/forge/report/report.ts";
import { summarize } from "../learning/forge/report/summary.ts";
import { ENGLISH } from "../learning/forge/report/words/english.ts";
import { writeReport } from "../learning/forge/report/write.ts";
import { nextStep, submitReply } from "../learning/forge/runner/hosted.ts";
import { stopForge } from "../learning/forge/runner/lifecycle.ts";
import { installSkill } from "../learning/forge/skill/install.ts";
import { type Forge, forgesIn, latestOf } from "../learning/forge/state/paths.ts";
import { loadForge, readStateFile } from "../learning/forge/state/store.ts";
import { messageOf } from "../lib/errors.ts";
import { clip, oneLine } from "../lib/text.ts";
import { projectPath } from "../workspace/paths.ts";
import { findRoot } from "../workspace/root.ts";
import { addFollowUpCommands } from "./forge/follow-up.ts";
import { addRunCommands } from "./forge/start.ts";
import { statusColor, summaryText } from "./forge/text.ts";
import { examples, type JsonOption, print, report, widest } from "./output.ts";
import { readSubmitted } from "./stdin.ts";
import { parseList } from "./values.ts";

const named = (name: string): Forge => findForge(findRoot(process.cwd()), name);

export function addForgeCommand(program: Command): void {
  const forge = program
    .command("forge")
    .description("Learn the rules for a recurring task by having an agent do it")
    .addHelpText("after", "\nWith no command, it asks you for the task, and takes the options of `forge start`.")
    .addHelpText(
      "after",
      examples("rulesmith forge", 'rulesmith forge start "Write the weekly digest" --every weekly'),
    );
  const subcommand = (usage: string, description: string, example: string): Command =>
    forge
      .command(usage)
      .description(description)
      .option("--json", "print JSON")
      .addHelpText("after", examples(`rulesmith forge ${example}`));

  addRunCommands(forge);
  addFollowUpCommands(forge);
  subcommand("list", "List this project's forges", "list").action(list);
  subcommand("status <name>", "Show a forge's progress or result", "status weekly-digest").action(status);
  subcommand("stop <name>", "Stop a forge, and write its report", "stop weekly-digest").action(stop);
  subcommand("report <name>", "Print the report, and write it as Markdown and HTML", "report weekly-digest").action(
    showReport,
  );
  subcommand("skill <name>", "Install the task and its proven rules as a skill", "skill weekly-digest --agent codex")
    .option(
      "--agent <names>",
      "the agents to install it for, with commas (default: claude, and the forge's own)",
      parseList,
    )
    .option("--force", "replace a skill that was written or edited by hand")
    .action(skill);
  subcommand("next <name>", "Hosted mode: print the next step as JSON", "next weekly-digest").action(next);
  subcommand(
    "submit <name> <step>",
    "Hosted mode: take a step's reply on stdin",
    "submit weekly-digest r1-revise < reply.json",
  ).action(submit);
}

async function stop(name: string, options: JsonOption): Promise<void> {
  await stopForge(latestOf(named(name)));
  status(name, options);
}

async function next(name: string): Promise<void> {
  print(JSON.stringify(await nextStep(latestOf(named(name)))));
}

async function submit(name: string, step: string): Promise<void> {
  const reply = await readSubmitted(`rulesmith forge submit ${name} ${step}`);
  const { state } = await submitReply(latestOf(named(name)), step, reply);
  print(JSON.stringify({ accepted: step, outcome: state.outcome, error: state.error }));
}

function list(options: JsonOption): void {
  const forges = forgesIn(findRoot(process.cwd())).map((forge) => {
    try {
      const { name, status, outcome, current_round, total_rounds, scenario } = summarize(forge);
      return { name, status, outcome, current_round, total_rounds, scenario };
    } catch (error) {
      return { name: forge.name, status: "unreadable", problem: messageOf(error) };
    }
  });
  const width = widest(forges.map(({ name }) => name));
  const lines = forges.map(({ name, status, problem, current_round, total_rounds, scenario = "" }) => {
    const rest = problem ?? `round ${current_round}/${total_rounds}  ${clip(oneLine(scenario), 60)}`;
    return `${name.padEnd(width)}  ${statusColor(status)}${" ".repeat(Math.max(0, 15 - status.length))}  ${rest}`;
  });
  report(options, forges, () => lines.join("\n") || "There is no forge here yet. Start one with `rulesmith forge`.");
}

function status(name: string, options: JsonOption): void {
  const summary = summarize(named(name));
  report(options, summary, () => [summaryText(summary), ...(summary.details?.warnings ?? [])].join("\n"));
}

function showReport(name: string, options: JsonOption): void {
  const forge = named(name);
  const { outline, state } = readStateFile(forge);
  const document = state ? buildReport(forge, state, computePosition(state)) : reportByHand(name, outline);
  const files = writeReport(forge, document).map((file) => projectPath(file, forge.root));
  report(options, { ...summarize(forge), files }, () => toMarkdown(document).trimEnd());
  if (!options.json && files.length) process.stderr.write(`Written: ${files.join(", ")}\n`);
}

function skill(name: string, options: JsonOption & { agent?: string[]; force?: boolean }): void {
  const forge = named(name);
  const loaded = loadForge(forge);
  const agents = options.agent?.map(clientNamed);
  const files = installSkill(forge, loaded, { agents, force: options.force });
  const advice = ENGLISH.advice[adviceFor(loaded.state, loaded.position)];
  report(options, { name, files, advice }, () =>
    [...files.map((file) => `Installed ${file}`), `Worth packaging? ${advice}`].join("\n"),
  );
}
