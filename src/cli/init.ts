import { type Command, Option } from "commander";
import { CLIENTS } from "../clients/index.ts";
import type { InstallTarget } from "../core/client-settings.ts";
import type { Workspace } from "../core/workspace.ts";
import { checkHooksOff } from "../features/doctor/hooks-off.ts";
import { prove } from "../features/doctor/proof.ts";
import { findUnguarded } from "../features/doctor/unguarded.ts";
import { findIgnored } from "../features/install/ignored.ts";
import { filesToCommit, type InitPlan, initThisClone, installGuard, planInit } from "../features/install/init.ts";
import type { ProbeResult } from "../features/install/probe.ts";
import { clientNamed, clientsIn, stepsFor } from "../features/install/target.ts";
import { loadProject, orFallback } from "../features/project.ts";
import { firstLook } from "../learning/learn/first-look.ts";
import { findGitRepo } from "../workspace/git/locate.ts";
import { openWorkspace } from "../workspace/open.ts";
import { changeLines, findingJson, findingText, packLines, stepLines, titleOf } from "./install-output.ts";
import { examples, indented, type JsonOption, MARKS, paragraphs, report } from "./output.ts";
import { parseList } from "./values.ts";

interface Options extends JsonOption {
  agent?: string[];
  user?: boolean;
  dryRun?: boolean;
  gitHooks?: boolean;
  github?: boolean;
  skill?: boolean;
  updatePacks?: boolean;
  thisClone?: boolean;
}

/** Shows that the hooks work, and what could still keep them from running. */
function verify({ target, install }: InitPlan) {
  const project = orFallback(loadProject(target.root));
  const agents = clientsIn(install);
  const proofs = agents.map((agent) => prove(target, agent, project));
  const ignored = target.scope === "project" ? findIgnored(target, filesToCommit(target, install)) : [];
  return {
    trials: proofs.flatMap((proof) => proof.trials),
    findings: [
      ...proofs.flatMap((proof) => proof.findings),
      ...agents.flatMap((agent) => checkHooksOff(target, agent)),
    ],
    warnings: ignored.map((finding) => ({ ...finding, minor: true })),
  };
}

function commitAdvice({ target, install, changes }: InitPlan, workspace: Workspace): string[] {
  if (target.scope === "user" || !findGitRepo(target.root, workspace)) return [];
  const shared = filesToCommit(target, install);
  return changes.some((change) => shared.includes(change.path))
    ? ["Commit these changes. Every clone is then guarded, and needs only Node."]
    : [];
}

function blockedLines(trials: ProbeResult[]): string[] {
  const blocked = trials.filter((trial) => trial.refused);
  const [first] = blocked;
  if (!first) return [];
  const titles = blocked.map((trial) => titleOf(trial.agent)).join(", ");
  return [`${MARKS.good} The hook for ${titles} blocked a test call, \`${first.command}\`:`, indented(first.reason)];
}

function init(options: Options): void {
  const workspace = openWorkspace(process.cwd());
  const scope: InstallTarget["scope"] = options.user ? "user" : "project";
  const settings = { ...options, scope, agents: options.agent?.map(clientNamed) };
  const plan = (options.dryRun ? planInit : installGuard)(workspace, settings);
  const { target, install, changes, packs, notes } = plan;
  const { trials = [], findings = [], warnings: ignored = [] } = options.dryRun ? {} : verify(plan);
  const warnings = [...ignored, ...findUnguarded(workspace, install.agents)];
  const steps = stepsFor(target, clientsIn(install));
  const looksBack = !options.json && findings.length === 0;
  const closing = looksBack ? firstLook(orFallback(loadProject(workspace.root))) : [];
  const where = options.user ? "all of your projects" : target.root;

  const data = { scope, dryRun: options.dryRun === true, agents: install.agents, changes, packs, notes, steps };
  report(options, { ...data, trials, findings: findings.map(findingJson), warnings: warnings.map(findingJson) }, () =>
    paragraphs(
      changes.length > 0
        ? [`Guard for ${where}:`, ...changeLines(changes, target, options.dryRun)]
        : [`Guard is up to date for ${where}.`],
      options.updatePacks && packs.length === 0 ? ["No pack has changed."] : packLines(packs),
      options.dryRun ? [] : commitAdvice(plan, workspace),
      ...notes.map((note) => [note]),
      stepLines(steps),
      [...warnings, ...findings].map(findingText),
      findings.length > 0 ? [] : blockedLines(trials),
      ...closing,
    ),
  );
  if (findings.length > 0) process.exitCode = 1;
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("Install Guard in this project, or bring it up to date")
    .option(
      "--agent <a,b>",
      `the clients to guard, among ${CLIENTS.map(({ name }) => name).join(", ")} (default: claude, and each that the project has settings for)`,
      parseList,
    )
    .option("--user", "guard all of your projects, and write nothing into them")
    .option("--git-hooks", "also check each commit and push, beside any existing git hooks")
    .option("--github", "also add the workflow that opens an issue for each inbox prompt")
    .option("--update-packs", "fetch the packs under `extends` again, and show what changed")
    .option("--skill", "add the /forge skill again after --no-skill")
    .option("--no-skill", "leave out the /forge skill")
    .option("--dry-run", "list the changes, and make none")
    .option("--json", "print JSON")
    // The session-start hook calls this in a fresh clone.
    .addOption(new Option("--this-clone").hideHelp())
    .addHelpText(
      "after",
      examples("rulesmith init", "rulesmith init --agent claude,codex --git-hooks", "rulesmith init --user"),
    )
    .action((options: Options) => (options.thisClone ? initThisClone(openWorkspace(process.cwd())) : init(options)));
}
