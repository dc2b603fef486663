import { findPhrase, type Phrase } from "../../analysis/phrase.ts";
import { baseProgram } from "../../analysis/programs/interpreters.ts";
import { scriptCall } from "../../analysis/script-call.ts";
import type { Call, CallWords } from "../../core/call.ts";
import type { Names, Table } from "../../lib/table.ts";

/** These run a framework's own command line, as in `php artisan`. */
export const FRAMEWORK_RUNNERS: Names = {
  includes: (program) => ["php", "python", "ruby"].includes(baseProgram(program)),
};

/** The call without its interpreter: `artisan migrate` for `php artisan migrate`. Undefined if that only shows its help. */
export function commandLineOf(call: Call): CallWords | undefined {
  const line = FRAMEWORK_RUNNERS.includes(call.program) ? scriptCall(call) : call;
  return line?.has("--help") ? undefined : line;
}

/** The phrase that a call starts with, among those that `table` lists under its program's or its script's name. */
export function phraseOf(call: Call, table: Table<string>): Phrase | undefined {
  const line = commandLineOf(call);
  return line && findPhrase(line, table.get(line.program));
}
