import path from "node:path";
import type { Command } from "commander";
import { installTarget } from "../features/install/target.ts";
import { PLUGIN_NAME, planPlugin } from "../features/plugin/build.ts";
import { counted } from "../lib/text.ts";
import { openWorkspace } from "../workspace/open.ts";
import { changeLines, packLines } from "./install-output.ts";
import { examples, type JsonOption, paragraphs, report } from "./output.ts";

interface Options extends JsonOption {
  policy?: string;
  dryRun?: boolean;
}

function plugin(dir: string, options: Options): void {
  const workspace = openWorkspace(process.cwd());
  const plan = planPlugin(workspace, path.resolve(dir), options.policy && path.resolve(options.policy));
  const { folder, marketplace, version, changes, copies } = plan;
  if (!options.dryRun) plan.draft.apply([folder]);
  const id = `${PLUGIN_NAME}@${marketplace}`;
  const target = { ...installTarget("project", workspace), root: folder };
  const about = `${id} ${version}, with ${counted(copies.policy.rules.length, "rule")} of its own`;
  const { notices } = copies.policy;
  report(
    options,
    { folder, id, version, dryRun: options.dryRun === true, changes, packs: copies.changes, notices },
    () =>
      paragraphs(
        changes.length > 0
          ? [`The plugin ${about}, in ${folder}:`, ...changeLines(changes, target, options.dryRun)]
          : [`The plugin ${about}, is up to date in ${folder}.`],
        packLines(copies.changes),
        notices,
        [
          "Commit the folder and push it. Each person then runs, once:",
          "  claude plugin marketplace add GIT_URL",
          `  claude plugin install ${id}`,
          "To get a later version, they run:",
          `  claude plugin marketplace update ${marketplace} && claude plugin update ${id}`,
        ],
      ),
  );
}

export function addPluginCommand(program: Command): void {
  program
    .command("plugin")
    .description("Write a Claude Code plugin that guards every project with one policy")
    .argument("<dir>", "the folder for the plugin and its marketplace")
    .option("--policy <file>", "the company's policy (default: the folder's policy.yaml)")
    .option("--dry-run", "list the changes, and make none")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith plugin ../acme-guard --policy company.yaml"))
    .action(plugin);
}
