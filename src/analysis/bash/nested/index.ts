import type { DraftCall, Frame, NestedCommand, Stream } from "../frame.ts";
import { batchCommands } from "./batches.ts";
import { oneLinerOf } from "./one-liners.ts";
import { shellCommands } from "./shells.ts";
import { policyWrappedCommands, wrappedCommands } from "./wrappers.ts";

/** What a call runs in turn. `substituted` is what a `<(…)` among its words prints. */
export function nestedCommands(call: DraftCall, frame: Frame, substituted: Stream | undefined): NestedCommand[] {
  const { lookups } = frame.line;
  const own =
    shellCommands(call, substituted) ??
    batchCommands(call, frame.input) ??
    wrappedCommands(call, frame.state.cwd) ??
    lookups.expand(call) ??
    oneLinerOf(call)?.nested ??
    [];
  // A policy's wrapper adds commands and replaces none. Otherwise, calling `sudo` remote would loosen every rule.
  return [...own, ...lookups.wrappers.flatMap((wrapper) => policyWrappedCommands(call, wrapper))];
}
