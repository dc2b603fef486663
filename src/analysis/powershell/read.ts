import type { Frame, Stream } from "../bash/frame.ts";
import { streamOf } from "./cmdlets/invocation.ts";
import { show } from "./exposure.ts";
import { bindArguments, wordArgument } from "./parameters.ts";
import { parseScript, runBlock } from "./run.ts";
import { Scope } from "./scope.ts";

/** Reads a PowerShell script, and gives what it would print. */
export function readPowerShell(text: string, frame: Frame): Stream {
  const context = { frame, scope: new Scope() };
  const args = bindArguments((frame.state.list("@") ?? []).map(wordArgument));
  const output = runBlock(parseScript(text, context), args, context);
  show(output, frame);
  return { ...streamOf(output), from: undefined };
}
