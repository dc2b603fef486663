import { type Command, Option } from "commander";
import { openProject } from "../../features/project.ts";
import type { ImproveOptions, VerifyOptions } from "../../learning/forge/intake/follow-up.ts";
import { findForge } from "../../learning/forge/intake/name.ts";
import { improveForge, verifyForge } from "../../learning/forge/runner/follow-up.ts";
import { verificationOf } from "../../learning/forge/state/paths.ts";
import { AGENT_CHOICES } from "../../learning/steps/backend.ts";
import { examples, type JsonOption } from "../output.ts";
import { watchForge, watchVerification } from "./watch.ts";

export function addFollowUpCommands(parent: Command): void {
  parent
    .command("improve")
    .description("Improve a forge's rules from feedback, new cases or your edits of rules.md")
    .argument("<name>")
    .option("--feedback <text>", "what should be different, or the answer to a question in the report")
    .option("--examples <dir>", "more finished work; each entry holds input/ and expected/")
    .option("--cases <dir>", "more inputs")
    .option("--holdout <dir>", "more sealed cases")
    .option("--check <command>", "a new checker")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples('rulesmith forge improve weekly-digest --feedback "Always round up"'))
    .action(async (name: string, options: JsonOption & ImproveOptions) => {
      const forge = findForge(openProject().workspace.root, name);
      await watchForge(forge, options, (listener) => improveForge(forge, options, process.cwd(), listener));
    });

  parent
    .command("verify")
    .description("Run a forge's rules once on each case; exit 1 if any run meets a blocker")
    .argument("<name>")
    .option("--cases <dir>", "inputs to run, instead of the forge's own")
    .option("--examples <dir>", "examples to run, instead of the forge's own")
    .addOption(
      new Option("--agent <name>", "the agent that does the steps (default: the forge's own)").choices(AGENT_CHOICES),
    )
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("rulesmith forge verify weekly-digest --cases this-week"))
    .action(async (name: string, options: JsonOption & VerifyOptions) => {
      const forge = findForge(openProject().workspace.root, name);
      await watchVerification(verificationOf(forge), options, (listener) =>
        verifyForge(forge, options, process.cwd(), listener),
      );
    });
}
