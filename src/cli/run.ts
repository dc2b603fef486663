import type { Command } from "commander";
import { runAndRecord } from "../features/gates/run-through.ts";
import { openProject } from "../features/project.ts";
import { examples } from "./output.ts";

export function addRunCommand(program: Command): void {
  program
    .command("run")
    .summary("Run a check that a rule requires, and record the result")
    .description(
      "Run a check that a rule requires, and record whether it passed. Use it in clients that do not report a command's exit status to hooks.",
    )
    .argument("<command...>", "the check, as it would be typed")
    .allowUnknownOption()
    .addHelpText("after", examples("rulesmith run -- npm test"))
    .action((words: string[]) => {
      process.exitCode = runAndRecord(words, process.cwd(), openProject());
    });
}
