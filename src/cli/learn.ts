import type { Command } from "commander";
import { quoted } from "../analysis/bash/quote.ts";
import type { Project } from "../core/project.ts";
import { openProject } from "../features/project.ts";
import { findTranscripts, readTranscripts, searchedPlaces } from "../features/replay/transcripts.ts";
import { noteDecided, readDecided } from "../learning/learn/decided.ts";
import { findExcerpts } from "../learning/learn/excerpts.ts";
import { addInstructions, instructionFile } from "../learning/learn/instruction-file.ts";
import { type LearnResult, learnResult, type Proposal } from "../learning/learn/result.ts";
import { type LearnSession, newSession } from "../learning/learn/session.ts";
import { learner } from "../learning/learn/steps.ts";
import { RECENT_DAYS } from "../learning/learn/stops.ts";
import { runHeadless } from "../learning/proposals/headless.ts";
import { type PolicyChange, planChange } from "../learning/proposals/policy-file.ts";
import { askedIn, pendingStep, pendingSteps } from "../learning/proposals/session.ts";
import { SessionFile } from "../learning/proposals/session-file.ts";
import { openBackend } from "../learning/steps/backend.ts";
import { counted } from "../lib/text.ts";
import { askLine, yesOrNo } from "./ask.ts";
import { effectLine, effectOf, openingLines, proposalLines } from "./learn/output.ts";
import { examples, paragraphs, print } from "./output.ts";
import {
  addHostedCommands,
  addProposalOptions,
  canAskPerson,
  costNotes,
  instructHost,
  type ProposalOptions,
  showStep,
  whyNoModel,
  writePolicy,
} from "./proposals.ts";
import { withProgress } from "./reading.ts";

const FINISH = "rulesmith learn finish";
const DECISION = `ask them to run \`${FINISH}\` in their own terminal, and accept nothing for them.`;

const HABITS_ONLY =
  "Only habits were looked for. Turning your corrections into rules needs a model: leave out --no-model.";

const changesPolicy = ({ kind }: Proposal): boolean => kind !== "line";

function planFor(proposals: Proposal[], { workspace }: Project): PolicyChange | undefined {
  const rules = proposals.flatMap((each) => (each.kind === "rule" ? each.rule : []));
  const exceptions = proposals.flatMap((each) => (each.kind === "habit" ? each.exception : []));
  return proposals.some(changesPolicy) ? planChange({ rules, exceptions }, workspace) : undefined;
}

/** Asks about each proposal, until the person cancels, and gives those that they accept. A no is remembered at once. */
async function choose(result: LearnResult, project: Project): Promise<Proposal[]> {
  const accepted: Proposal[] = [];
  for (const proposal of result.proposals) {
    print(`\n${proposalLines(proposal, result, accepted).join("\n")}`);
    const typed = await askLine("Accept it? [y]es, [n]o and do not ask again, or Enter for later: ");
    if (typed === undefined) break;
    const answer = yesOrNo(typed);
    if (answer) accepted.push(proposal);
    if (answer === false) noteDecided(proposal.summary, [proposal.key, ...proposal.excerpts], project.workspace);
  }
  return accepted;
}

/** Writes the accepted proposals, and gives the sentences that say so. */
function write(accepted: Proposal[], result: LearnResult, retry: string, project: Project): string[] {
  const { workspace } = project;
  const said: string[] = [];
  const change = planFor(accepted, project);
  const lines = accepted.flatMap((each) => (each.kind === "line" ? each.line : []));
  if (lines.length > 0) {
    addInstructions(lines, workspace);
    said.push(`Added ${counted(lines.length, "line")} to ${instructionFile(workspace)}.`);
  }
  if (change) {
    said.push(writePolicy(change, counted(accepted.filter(changesPolicy).length, "change"), retry, project));
    said.push(`In all, ${effectLine(result.stops, accepted)}.`);
  }
  // The model is not paid to read these excerpts again.
  for (const { summary, excerpts } of accepted) if (excerpts.length > 0) noteDecided(summary, excerpts, workspace);
  return said;
}

function asJson({ stops, proposals, ...rest }: LearnResult, accepted: Proposal[], diff = ""): object {
  return {
    version: 1,
    ...rest,
    proposals: proposals.map((proposal) => {
      const { key: _key, excerpts: _excerpts, ...shown } = proposal;
      return { ...shown, stops: effectOf(stops, [proposal]), accepted: accepted.includes(proposal) };
    }),
    stops: { days: stops.hasRecent ? RECENT_DAYS : null, ...effectOf(stops, proposals) },
    diff,
    written: accepted.length > 0,
  };
}

/** Shows the proposals, and writes those that the person accepts. `retry` is the command that shows them again. */
async function conclude(result: LearnResult, retry: string, project: Project, options: ProposalOptions): Promise<void> {
  const { proposals, stops } = result;
  const asks = canAskPerson(options);
  // A change that does not fit the policy is reported before anyone is asked.
  const whole = planFor(proposals, project);
  if (!options.json)
    print(paragraphs(openingLines(result), ...(asks ? [] : proposals).map((each) => proposalLines(each, result, []))));
  // A line is a model's prose that no test has seen, so `--yes` leaves it to the person.
  const accepted = asks ? await choose(result, project) : options.yes ? proposals.filter(changesPolicy) : [];
  const said = write(accepted, result, retry, project);
  if (result.unreadable.length > 0) process.exitCode = 1;
  if (options.json) return print(JSON.stringify(asJson(result, accepted, whole?.diff), null, 2));
  if (accepted.length === 0 && whole && !asks) said.push(`With them all, ${effectLine(stops, proposals)}.`);
  if (accepted.length === 0 && proposals.length > 0) said.push("Nothing was written.");
  if (!asks && accepted.length < proposals.length)
    said.push(`To decide on ${accepted.length > 0 ? "the rest" : "each"}, run \`${retry}\` in your own terminal.`);
  if (said.length > 0) print(`\n${said.join("\n")}`);
}

const resultOf = (session: LearnSession, project: Project): LearnResult =>
  withProgress("Judging", (reading) => learnResult(session, project, reading));

async function start(paths: string[], options: ProposalOptions): Promise<void> {
  const backend = openBackend(options);
  const project = openProject();
  const { workspace } = project;
  const files = findTranscripts(paths, workspace);
  const decided = readDecided(workspace);
  const { excerpts = [], leftOut = 0 } = options.model
    ? withProgress("Reading", (reading) =>
        findExcerpts(readTranscripts(files, workspace, reading).events, project, (key) => !decided.has(key)),
      )
    : {};
  const noModel = backend && excerpts.length > 0 ? await whyNoModel(backend, project, options) : undefined;
  const stored = new SessionFile(learner, workspace);

  if (excerpts.length === 0 || noModel) {
    const session = newSession(files, [], 0);
    if (options.model && !backend) stored.replace(session);
    const result = resultOf(session, project);
    if (noModel) result.notes.push(noModel);
    if (!options.model) result.notes.push(HABITS_ONLY);
    if (files.length + result.calls > 0 || options.json)
      return conclude(result, ["rulesmith learn --no-model", ...paths.map(quoted)].join(" "), project, options);
    return print(
      `There are no sessions to learn from in ${searchedPlaces(paths, workspace)}.\nName some: rulesmith learn FILE_OR_FOLDER`,
    );
  }
  const session = newSession(files, excerpts, leftOut);
  if (!backend) {
    stored.replace(session);
    return instructHost("learn", pendingSteps(session), DECISION, options);
  }
  const cost = await runHeadless(learner, session, backend, project, (batch) =>
    showStep(`${pendingStep(batch)}: asking about ${counted(askedIn(batch).length, "excerpt")}`),
  );
  // The session is saved so that `finish` can offer the proposals later, without paying for them again.
  stored.replace(session);
  return finish(options, costNotes(cost));
}

function finish(options: ProposalOptions, notes: string[] = []): Promise<void> {
  const project = openProject();
  const result = resultOf(new SessionFile(learner, project.workspace).loadAnswered(), project);
  result.notes.push(...notes);
  return conclude(result, FINISH, project, options);
}

export function addLearnCommand(program: Command): void {
  const learn = program
    .command("learn")
    .summary("Propose rules and exceptions from past sessions")
    .description("Propose rules from your corrections in past sessions, and exceptions for the project's habits")
    .argument("[path...]", "transcripts, or folders of them (default: this project's)");
  addProposalOptions(learn, "only propose exceptions for habits")
    .addHelpText(
      "after",
      examples("rulesmith learn", "rulesmith learn --no-model", "rulesmith learn --agent codex old-sessions/"),
    )
    .action(start);
  addHostedCommands(learn, learner, finish);
}
