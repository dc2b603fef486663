import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { readInbox } from "../features/inbox/read.ts";
import { knownRole, MAIN_ROLE, sessionRole } from "../features/inbox/role.ts";
import { archivePrompts, sendPrompt } from "../features/inbox/write.ts";
import { openGitHub } from "../features/notify/github.ts";
import { DEFAULT_LABEL, reconcileIssues } from "../features/notify/reconcile.ts";
import { openProject } from "../features/project.ts";
import { counted, printable } from "../lib/text.ts";
import { colors, examples, type JsonOption, report } from "./output.ts";

function list(options: JsonOption & { role?: string }): void {
  const project = openProject();
  const settings = project.policy.inbox;
  const inbox = readInbox(
    project,
    options.role ? knownRole(options.role, settings) : sessionRole(project.workspace, settings),
  );
  report(options, inbox, () =>
    inbox.total === 0
      ? `No prompts for ${inbox.role} in ${settings.folder}/. Leave one with: rulesmith inbox send "TITLE"`
      : [
          `${counted(inbox.total, "prompt")} for ${inbox.role}, newest first:`,
          ...inbox.prompts.map(({ path, heading }) => `  ${colors.dim(printable(path))}  ${printable(heading)}`),
        ].join("\n"),
  );
}

async function send(title: string, options: JsonOption & { to: string; body?: string }): Promise<void> {
  const project = openProject();
  const to = knownRole(options.to, project.policy.inbox);
  const body = options.body ?? (process.stdin.isTTY ? "" : await text(process.stdin));
  const path = sendPrompt(project, { title, body, to });
  const next = body.trim() ? "Commit and push it" : "It has only a title: add the details, then commit and push it";
  report(options, { path, to: to.name }, () => `Wrote ${path}\n${next}, so that other clones get it.`);
}

function done(prompts: string[], options: JsonOption): void {
  const archived = archivePrompts(openProject(), prompts);
  report(options, { archived }, () => archived.map(({ to }) => `Archived as ${printable(to)}`).join("\n"));
}

async function notify(options: JsonOption & { label: string }): Promise<void> {
  const project = openProject();
  const changes = await reconcileIssues(project, openGitHub(project.workspace.env), options.label);
  const lines = [
    ...changes.closed.map(({ issue }) => `Closed #${issue}`),
    ...changes.opened.map(({ issue, path }) => `Opened #${issue} for ${path}`),
    ...changes.refused.map(({ path, reason }) => `No issue for ${path}. ${reason}`),
  ];
  report(options, changes, () => lines.map(printable).join("\n") || "The issues already match the inbox.");
  if (changes.refused.length > 0) process.exitCode = 1;
}

export function addInboxCommand(program: Command): void {
  const inbox = program
    .command("inbox")
    .summary("Pass prompts between agents in different clones")
    .description("List, send and archive the prompts that agents in different clones leave each other")
    .addHelpText("after", examples("rulesmith inbox", "rulesmith inbox --role sub --json"));
  inbox
    .command("list", { isDefault: true })
    .description("List this clone's prompts, newest first (the default)")
    .option("--role <role>", "list what this role sees instead")
    .addHelpText("after", examples("rulesmith inbox list --role sub"))
    .action(list);
  inbox
    .command("send")
    .description("Write a prompt")
    .argument("<title>", "its heading")
    .option("--to <role>", "the role that should see it", MAIN_ROLE)
    .option("--body <text>", "its text (default: standard input)")
    .addHelpText("after", examples('rulesmith inbox send "Update the API docs" --to sub < notes.md'))
    .action(send);
  inbox
    .command("done")
    .description("Move prompts to the archive")
    .argument("<prompt...>", "a path, a name, or a part of a name that fits only one")
    .addHelpText("after", examples("rulesmith inbox done update-the-api-docs"))
    .action(done);
  inbox
    .command("notify")
    .description("Keep one open GitHub issue for each prompt; the workflow from `init --github` runs this")
    .option("--label <name>", "the label of this project's issues", DEFAULT_LABEL)
    .addHelpText("after", examples("GITHUB_REPOSITORY=owner/name GITHUB_TOKEN=… rulesmith inbox notify"))
    .action(notify);
  for (const command of inbox.commands) command.option("--json", "print JSON");
}
