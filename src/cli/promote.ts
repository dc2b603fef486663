import type { Command } from "commander";
import type { Project } from "../core/project.ts";
import { openProject } from "../features/project.ts";
import { readForged } from "../learning/promote/from-forge.ts";
import { openGate } from "../learning/promote/gate/context.ts";
import { replayPast } from "../learning/promote/past.ts";
import {
  type PromoteResult,
  promotedBefore,
  resultFromAnswers,
  resultWithoutModel,
} from "../learning/promote/result.ts";
import { newSession } from "../learning/promote/session.ts";
import { readDocuments } from "../learning/promote/sources.ts";
import { promoter } from "../learning/promote/steps.ts";
import { runHeadless } from "../learning/proposals/headless.ts";
import { planChange } from "../learning/proposals/policy-file.ts";
import { askedIn, pendingStep, pendingSteps } from "../learning/proposals/session.ts";
import { SessionFile } from "../learning/proposals/session-file.ts";
import { openBackend } from "../learning/steps/backend.ts";
import { UserError } from "../lib/errors.ts";
import { counted } from "../lib/text.ts";
import { askYesOrNo } from "./ask.ts";
import { examples, print } from "./output.ts";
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

interface Options extends ProposalOptions {
  forge?: string;
}

const DECISION = "on their yes, run `rulesmith promote finish --yes`.";

const consents = async (question: string, options: Options): Promise<boolean> =>
  (canAskPerson(options) ? await askYesOrNo(`${question} [y/N] `) : options.yes) === true;

/** Shows the table and the diff, and writes the policy on a yes. */
async function conclude(result: PromoteResult, project: Project, options: Options): Promise<void> {
  // The table needs string-width, which takes longer to load than most commands take to run.
  const { countByStatus, resultText } = await import("./promote/output.ts");
  const { files, rows, kept, notes } = result;
  const rules = kept.map(({ entry }) => entry);
  const change = rules.length > 0 ? planChange({ rules }, project.workspace) : undefined;
  const past = replayPast(
    kept.map(({ rule }) => rule),
    project,
  );
  if (!options.json) print(resultText(result, past, change?.diff));
  const what = counted(rules.length, "rule");
  const written = change !== undefined && (await consents(`Add ${what} to ${change.file}?`, options));
  const added = written && writePolicy(change, what, "rulesmith promote finish", project);
  if (options.json) {
    const table = { files, prohibitions: rows, counts: countByStatus(rows) };
    print(JSON.stringify({ version: 1, ...table, rules, past, diff: change?.diff ?? "", written, notes }, null, 2));
  } else if (added) print(`\n${added}`);
  else if (change) print(`\nNothing was written. To add ${what} to ${change.file}: rulesmith promote finish --yes`);
}

async function start(files: string[], options: Options): Promise<void> {
  const { forge } = options;
  if (forge !== undefined && files.length > 0) throw new UserError("Give files or --forge, not both.", 2);
  const backend = openBackend(options);
  const project = openProject();
  const { workspace } = project;
  const gate = openGate(project, forge);
  const documents =
    forge === undefined ? readDocuments(files, process.cwd(), workspace) : readForged(forge, workspace).documents;
  const session = newSession(documents, (item) => !promotedBefore(item, gate), forge);
  const steps = pendingSteps(session);
  const stored = new SessionFile(promoter, workspace);

  const noModel =
    options.model && backend && steps.length > 0 ? await whyNoModel(backend, project, options) : undefined;
  if (!options.model || noModel) {
    return conclude({ ...resultWithoutModel(session, gate), notes: noModel ? [noModel] : [] }, project, options);
  }
  if (!backend) {
    stored.replace(session);
    return steps.length > 0 ? instructHost("promote", steps, DECISION, options) : finish(options);
  }
  const cost = await runHeadless(promoter, session, backend, project, (batch) =>
    showStep(`${pendingStep(batch)}: asking about ${counted(askedIn(batch).length, "prohibition")} in ${batch.file}`),
  );
  // The session is saved so that `finish` can write the rules later, without paying for them again.
  if (steps.length > 0) stored.replace(session);
  const now = openProject();
  const result = resultFromAnswers(session, openGate(now, forge));
  result.notes.push(...costNotes(cost));
  return conclude(result, now, options);
}

function finish(options: Options): Promise<void> {
  const project = openProject();
  const session = new SessionFile(promoter, project.workspace).loadAnswered();
  return conclude(resultFromAnswers(session, openGate(project, session.forge)), project, options);
}

export function addPromoteCommand(program: Command): void {
  const promote = program
    .command("promote")
    .description("Turn rules in prose into tested rules that Guard enforces")
    .argument("[file...]", "files or folders (default: CLAUDE.md, AGENTS.md and .claude/rules/)")
    .option("--forge <name>", "read this forge's rules, and test proposals against its runs");
  addProposalOptions(promote, "only say whether Guard stops the commands that the prose forbids")
    .addHelpText(
      "after",
      examples(
        "rulesmith promote",
        "rulesmith promote --no-model docs/RULES.md",
        "rulesmith promote --forge weekly-report",
      ),
    )
    .action(start);
  addHostedCommands(promote, promoter, finish);
}
