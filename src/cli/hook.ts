import type { Command } from "commander";
import help from "../hook/help.txt";

/** Only lists the command: the launcher sends `hook` to its own lean bundle. */
export function addHookCommand(program: Command): void {
  program
    .command("hook [event]")
    .description("Answer one hook call from an agent's client")
    .configureHelp({ formatHelp: () => help });
}
