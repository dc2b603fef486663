import fs from "node:fs";

const isOn = Boolean(process.env.RULESMITH_DEBUG);

/** Shows an error that is otherwise swallowed, when RULESMITH_DEBUG is set. */
export function debug(error: unknown): void {
  if (isOn) fs.writeSync(2, `rulesmith debug: ${error instanceof Error ? error.stack : error}\n`);
}

/** Does work whose failure must change nothing else, such as writing a cache or the log. */
export function bestEffort<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    debug(error);
    return undefined;
  }
}
