import { Command, CommanderError } from "commander";
import { VERSION } from "../lib/build.ts";
import { codeOf, messageOf, UserError } from "../lib/errors.ts";
import { addAllowCommand } from "./allow.ts";
import { addCheckCommand } from "./check.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addForgeCommand } from "./forge.ts";
import { addHookCommand } from "./hook.ts";
import { addInboxCommand } from "./inbox.ts";
import { addInitCommand } from "./init.ts";
import { addInstructionsCommand } from "./instructions.ts";
import { addLearnCommand } from "./learn.ts";
import { addLogCommand } from "./log.ts";
import { examples } from "./output.ts";
import { addPluginCommand } from "./plugin.ts";
import { addPromoteCommand } from "./promote.ts";
import { addReplayCommand } from "./replay.ts";
import { addReportCommand } from "./report.ts";
import { addRulesCommand } from "./rules.ts";
import { addRunCommand } from "./run.ts";
import { addScanCommand } from "./scan.ts";
import { addTestCommand } from "./test.ts";
import { addUndoCommand } from "./undo.ts";
import { addUninstallCommand } from "./uninstall.ts";
import { refuseUnknownCommand } from "./unknown-command.ts";

const COMMAND_GROUPS = {
  "Setting up:": [addInitCommand, addDoctorCommand, addUninstallCommand, addPluginCommand],
  "Rules:": [addCheckCommand, addRulesCommand, addTestCommand, addAllowCommand, addScanCommand, addRunCommand],
  "Looking back:": [addLogCommand, addReportCommand, addReplayCommand, addUndoCommand],
  "Learning rules:": [addForgeCommand, addPromoteCommand, addLearnCommand],
  "Sessions:": [addInboxCommand, addInstructionsCommand, addHookCommand],
};

function exitCodeFor(error: unknown): number {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const expected = error instanceof UserError || codeOf(error) !== undefined;
  process.stderr.write(`rulesmith: ${expected || !(error instanceof Error) ? messageOf(error) : error.stack}\n`);
  return error instanceof UserError ? error.exitCode : 1;
}

function createProgram(): Command {
  const program = new Command("rulesmith")
    .description("Enforce a project's rules through coding agents' hooks, and learn new rules from real runs.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "rulesmith:")) })
    .showHelpAfterError("Add --help for the options and an example.")
    .addHelpText("after", examples("rulesmith init", "rulesmith check 'git push origin main'"));
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program);
  }
  return program.commandsGroup("Help:").helpCommand(true);
}

/** Runs one command, and leaves its status in `process.exitCode`. Tests call it many times in one process. */
export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : exitCodeFor(error)));
  try {
    const program = createProgram();
    refuseUnknownCommand(program, args);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
}
