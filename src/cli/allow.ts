import type { Command } from "commander";
import { type AllowRequest, allow } from "../features/allow.ts";
import { syncStaticLayer } from "../features/install/static-layer.ts";
import { openProject } from "../features/project.ts";
import { withLock } from "../lib/lock.ts";
import { personalPolicyFile, policyLock, projectPolicyFile } from "../policy/files.ts";
import { projectPath } from "../workspace/paths.ts";
import { examples, type JsonOption, report } from "./output.ts";

type AllowOptions = Omit<AllowRequest, "rule" | "cwd"> & JsonOption;

/** Each of two that run at once must see what the other wrote. */
function recordInTurn(rule: string, options: AllowOptions): void {
  const { workspace } = openProject();
  const file = options.user ? personalPolicyFile(workspace) : projectPolicyFile(workspace);
  withLock(policyLock(file), () => recordException(rule, options));
}

function recordException(rule: string, options: AllowOptions): void {
  const project = openProject();
  const { file, exception, added } = allow({ ...options, rule, cwd: process.cwd() }, project);
  const updated = syncStaticLayer(project, "The exception is recorded");
  const named = (each: string): string => projectPath(each, project.workspace.root);
  report(options, { file, exception, added, updated }, () => {
    const { command, like, path, host, tool, expires } = exception;
    const what = `${rule} lets ${host ? "every request to " : like ? "calls like " : ""}\`${command ?? like ?? path ?? host ?? tool}\` through${expires ? ` up to and including ${expires}` : ""}`;
    return [
      added ? `Recorded in ${named(file)}: ${what}.` : `${named(file)} already says that ${what}.`,
      ...updated.map((each) => `Updated the deny list in ${named(each)}.`),
    ].join("\n");
  });
}

export function addAllowCommand(program: Command): void {
  program
    .command("allow")
    .description("Record one narrow exception to a rule")
    .argument("<rule>", "the rule's id, as the message gives it")
    .option("--command <command>", "allow this exact command")
    .option("--like <command>", "allow every push or hook-skipping commit of this form, with any other arguments")
    .option("--path <path>", "allow this file, folder or glob")
    .option("--host <host>", "allow this host, or a glob such as *.example.com")
    .option("--tool <tool>", "allow this tool, as NAME or SERVER/NAME")
    .requiredOption("--reason <text>", "why it is safe")
    .option("--expires <when>", "the last day that it applies (2030-01-31), or how long (7d, 2w)")
    .option("--user", "record it in your own policy, for all your projects")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "rulesmith allow http/write --host api.example.com --reason 'our staging API'",
        "rulesmith allow use-pnpm --command 'npm install -g pnpm' --reason bootstrap --expires 7d",
      ),
    )
    .action(recordInTurn);
}
