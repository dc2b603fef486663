import path from "node:path";
import { findPhrase, type Phrase, wordsOf } from "../../analysis/phrase.ts";
import { baseProgram } from "../../analysis/programs/interpreters.ts";
import type { Call } from "../../core/call.ts";
import type { Names, Table } from "../../lib/table.ts";

/** These run a framework's own command line, as in `php artisan`. */
export const FRAMEWORK_RUNNERS: Names = { includes: (program) => ["php", "python"].includes(baseProgram(program)) };

/** The phrase that a call starts with, among those that `table` lists under its program's or its script's name. */
export function phraseOf(call: Call, table: Table<string>): Phrase | undefined {
  if (!FRAMEWORK_RUNNERS.includes(call.program)) return findPhrase(call, table.get(call.program));
  const [script = "", ...words] = wordsOf(call);
  const name = path.basename(script);
  const phrase = findPhrase(call, table.get(name), words);
  return phrase && { ...phrase, name: name + phrase.name.slice(call.program.length) };
}
