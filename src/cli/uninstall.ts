import type { Command } from "commander";
import { planUninstall } from "../features/install/uninstall.ts";
import { openWorkspace } from "../workspace/open.ts";
import { changeLines, shownPath } from "./install-output.ts";
import { examples, type JsonOption, paragraphs, report } from "./output.ts";

interface Options extends JsonOption {
  user?: boolean;
  dryRun?: boolean;
}

async function uninstall(options: Options): Promise<void> {
  const workspace = openWorkspace(process.cwd());
  const { target, draft, kept } = planUninstall(workspace, options.user ? "user" : "project");
  const changes = draft.changes();
  if (!options.dryRun) draft.apply([workspace.root, workspace.home]);
  const where = options.user ? "your own settings" : target.root;
  const hint = options.user ? "" : " An install for all of your projects goes with `rulesmith uninstall --user`.";
  report(options, { scope: target.scope, dryRun: options.dryRun === true, changes, kept }, () =>
    paragraphs(
      changes.length > 0
        ? [`Taking Guard out of ${where}:`, ...changeLines(changes, target, options.dryRun)]
        : [`Guard is not installed in ${where}.${hint}`],
      kept.map((file) => `${shownPath(file, target)} holds your own text, so it stays.`),
    ),
  );
}

export function addUninstallCommand(program: Command): void {
  program
    .command("uninstall")
    .description("Remove exactly what init added")
    .option("--user", "remove the install for all of your projects")
    .option("--dry-run", "list the changes, and make none")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith uninstall --dry-run", "rulesmith uninstall --user"))
    .action(uninstall);
}
