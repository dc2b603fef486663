import { text as readAll } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { Finding } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { decisionOf } from "../engine/decision.ts";
import { explain } from "../engine/message.ts";
import { runGates } from "../features/gates/run.lazy.ts";
import { withoutUntrusted } from "../features/gates/trust.ts";
import { openProject } from "../features/project.ts";
import { githubAnnotation } from "../features/scan/annotations.ts";
import { type Range, scanChanges } from "../features/scan/changes.ts";
import { scanPush } from "../features/scan/push.ts";
import { UserError } from "../lib/errors.ts";
import { counted } from "../lib/text.ts";
import { findGitRepo } from "../workspace/git/locate.ts";
import { projectPath } from "../workspace/paths.ts";
import { examples, type JsonOption, print, report } from "./output.ts";

interface ScanOptions extends Range, JsonOption {
  prePush?: boolean;
}

function describe(findings: Finding[], workspace: Workspace): string[] {
  if (!workspace.env.GITHUB_ACTIONS)
    return findings.map((finding) => explain({ verdict: finding.verdict, findings: [finding] }));
  const top = findGitRepo(workspace.root, workspace)?.top ?? workspace.root;
  return findings.map((finding) => githubAnnotation(finding, top));
}

async function scan(options: ScanOptions, { args: [remote] }: Command): Promise<void> {
  if (!options.prePush && remote !== undefined)
    throw new UserError(`scan takes no \`${remote}\`. Did you mean --base ${remote}?`, 2);
  if (options.prePush && process.stdin.isTTY)
    throw new UserError("--pre-push is for git's hook, which gives it the push on stdin.", 2);
  const project = openProject();
  const { files, findings: found } = options.prePush
    ? { files: 0, findings: scanPush(await readAll(process.stdin), remote ?? "origin", project) }
    : scanChanges(options, project);
  const decision = decisionOf(
    found.filter(({ gate }) => !gate),
    { pending: found.filter(({ gate }) => gate) },
  );
  const { findings } = await runGates(withoutUntrusted(decision, project), project, Number.POSITIVE_INFINITY);
  if (findings.some(({ verdict }) => verdict !== "warn")) process.exitCode = 1;

  const lines = describe(findings, project.workspace);
  if (options.json) {
    const listed = findings.map((each) => ({
      ...each,
      path: each.path && projectPath(each.path, project.workspace.root),
    }));
    report(options, { files, findings: listed }, String);
  } else if (lines.length > 0) print(lines.join("\n"));
  // A git hook with nothing to say says nothing.
  else if (!options.prePush && !process.env.GIT_INDEX_FILE) print(`No findings in ${counted(files, "changed file")}.`);
}

export function addScanCommand(program: Command): void {
  program
    .command("scan")
    .summary("Apply the edit, path and secret rules to a git diff")
    .description("Apply the edit, path and secret rules to a git diff (by default, to all uncommitted changes)")
    // Git gives a pre-push hook the remote's name and address.
    .allowExcessArguments()
    .addOption(new Option("--staged", "scan what is about to be committed").conflicts(["base", "prePush"]))
    .addOption(new Option("--base <ref>", "scan what has changed since this branch left REF").conflicts("prePush"))
    .option("--pre-push", "refuse a push to a protected branch, given git's pre-push lines on stdin")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith scan --staged", "rulesmith scan --base origin/main"))
    .action(scan);
}
