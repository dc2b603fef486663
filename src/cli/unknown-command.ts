import type { Command } from "commander";
import { UserError } from "../lib/errors.ts";
import { suggest } from "../lib/suggest.ts";

/** What other tools call our commands. By spelling alone, `install` would lead to `uninstall`. */
const OTHER_NAMES = new Map([
  ["install", "init"],
  ["setup", "init"],
  ["update", "init"],
  ["upgrade", "init"],
  ["remove", "uninstall"],
  ["status", "doctor"],
  ["explain", "check"],
  ["list", "rules"],
  ["restore", "undo"],
  ["version", "--version"],
]);

/** Commander suggests nothing after `help`, or where a command has a default of its own. */
export function refuseUnknownCommand(command: Command, [word, ...rest]: string[]): void {
  const takesCommand = command.commands.length > 0 && command.registeredArguments.length === 0;
  if (!takesCommand || word === undefined || word.startsWith("-")) return;
  const next = word === "help" ? command : command.commands.find((each) => each.name() === word);
  if (next) {
    refuseUnknownCommand(next, rest);
    return;
  }
  const meant = command.parent ? undefined : OTHER_NAMES.get(word);
  const names = command.commands.map((each) => each.name());
  const hint = meant ? ` Did you mean \`${meant}\`?` : suggest(word, names) || " Add --help for the commands.";
  throw new UserError(`unknown command \`${word}\`.${hint}`, 2);
}
