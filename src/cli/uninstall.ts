import type { Command } from "commander";
import { keptNote } from "../features/install/own-files.ts";
import { clientNamed } from "../features/install/target.ts";
import { planDrop, planUninstall } from "../features/install/uninstall.ts";
import { openWorkspace } from "../workspace/open.ts";
import { changeLines, shownPath } from "./install-output.ts";
import { examples, type JsonOption, paragraphs, report } from "./output.ts";
import { parseList } from "./values.ts";

interface Options extends JsonOption {
  agent?: string[];
  user?: boolean;
  dryRun?: boolean;
}

function uninstall(options: Options): void {
  const workspace = openWorkspace(process.cwd());
  const scope = options.user ? "user" : "project";
  const clients = options.agent?.map(clientNamed);
  const { target, draft, kept } = clients ? planDrop(workspace, scope, clients) : planUninstall(workspace, scope);
  const changes = draft.changes();
  if (!options.dryRun) draft.apply([workspace.root, workspace.home]);
  const forWhom = clients ? ` for ${clients.map(({ title }) => title).join(", ")}` : "";
  const where = `${options.user ? "your own settings" : target.root}${forWhom}`;
  const hint = options.user ? "" : " To remove the install for all of your projects, run `rulesmith uninstall --user`.";
  report(options, { scope: target.scope, dryRun: options.dryRun === true, changes, kept }, () =>
    paragraphs(
      changes.length > 0
        ? [`Taking Guard out of ${where}:`, ...changeLines(changes, target, options.dryRun)]
        : [`Guard is not installed in ${where}.${hint}`],
      kept.map((file) => keptNote(shownPath(file, target))),
    ),
  );
}

export function addUninstallCommand(program: Command): void {
  program
    .command("uninstall")
    .description("Remove exactly what init added")
    .option("--agent <a,b>", "remove only the hooks of these clients", parseList)
    .option("--user", "remove the install for all of your projects")
    .option("--dry-run", "list the changes, and make none")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("rulesmith uninstall --dry-run", "rulesmith uninstall --agent codex", "rulesmith uninstall --user"),
    )
    .action(uninstall);
}
