import { LAUNCHER } from "../../../workspace/runtime.ts";
import type { DraftCall, Frame, NestedCommand, Stream } from "../frame.ts";
import { batchCommands } from "./batches.ts";
import { oneLinerOf } from "./one-liners.ts";
import { scriptFileCommands } from "./script-files.ts";
import { shellCommands } from "./shells.ts";
import { policyWrappedCommands, wrappedCommands } from "./wrappers.ts";

/** `rulesmith run COMMAND`, by the program's name or by the runtime's file. */
function runThroughRulesmith({ program, args, script }: DraftCall): NestedCommand[] | undefined {
  const own = program === "rulesmith" ? args : script?.path.endsWith(LAUNCHER) ? script.args : [];
  return own[0] === "run" ? [{ words: own.slice(own[1] === "--" ? 2 : 1) }] : undefined;
}

/** What a call runs in turn. `substituted` is what a `<(…)` among its words prints. */
export function nestedCommands(call: DraftCall, frame: Frame, substituted: Stream | undefined): NestedCommand[] {
  const { lookups } = frame.line;
  const own =
    shellCommands(call, substituted) ??
    runThroughRulesmith(call) ??
    batchCommands(call, frame.input) ??
    wrappedCommands(call, frame.state.cwd) ??
    lookups.expand(call) ??
    oneLinerOf(call, lookups.variables.HOME)?.nested ??
    [];
  // A policy's wrapper adds commands and replaces none. Otherwise, calling `sudo` remote would loosen every rule.
  return [
    ...own,
    ...scriptFileCommands(call, lookups),
    ...lookups.wrappers.flatMap((wrapper) => policyWrappedCommands(call, wrapper)),
  ];
}
