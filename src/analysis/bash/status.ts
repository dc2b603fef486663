import type { Call } from "../../core/call.ts";
import type { Frame } from "./frame.ts";

// Which calls are known to have succeeded once their line has.

/** A longer chain of `&&` forgets its first calls, to keep a long line quick. */
const MAX_SUCCEEDED = 64;

/** Reads a piece of syntax whose status does not reach the line. With no `cause`, it does reach it. */
export function hidingStatus<Result>(cause: Call["statusHidden"], { line }: Frame, read: () => Result): Result {
  const first = line.calls.length;
  const result = read();
  if (cause) for (const call of line.calls.slice(first)) call.statusHidden ??= cause;
  return result;
}

/** Notes `set -e` and `set -o pipefail`, and their opposites. */
export function noteShellOptions({ program, args }: Call, { line, parent }: Frame): void {
  if (program !== "set") return;
  args.forEach((word, index) => {
    if (!/^[-+][a-z]+$/.test(word)) return;
    const names = [word.includes("e") && "errexit", word.endsWith("o") && args[index + 1]];
    for (const name of names) if (name) line.shellOptions.set(name, { on: word.startsWith("-"), parent });
  });
}

/** An option holds only in the shell that set it. */
export function hasShellOption(name: "errexit" | "pipefail", { line, parent }: Frame): boolean {
  const option = line.shellOptions.get(name);
  return option?.on === true && option.parent === parent;
}

/** The calls that have succeeded when what follows an `&&` runs. Its left side starts at call number `first`. */
export function succeededSince(first: number, { line, succeeded }: Frame): readonly Call[] {
  const left = line.calls.slice(Math.max(first, line.calls.length - MAX_SUCCEEDED));
  return [...succeeded, ...left.filter(({ statusHidden }) => !statusHidden)].slice(-MAX_SUCCEEDED);
}
