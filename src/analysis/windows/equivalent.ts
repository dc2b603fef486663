import { type DraftCall, deeper, type Frame, type Stream } from "../bash/frame.ts";
import { readProgram } from "../bash/syntax.ts";

export interface Equivalent {
  call: DraftCall;
  output: Stream;
}

/**
 * Adds the POSIX call that does what a cmdlet or one of cmd's commands does, so that every rule holds for those too.
 * It follows the typed call on the line, as a wrapped program follows its wrapper.
 */
export function addEquivalent(words: readonly string[], typed: DraftCall, frame: Frame): Equivalent {
  const { calls } = frame.line;
  const first = calls.length;
  const output = readProgram(words, typed.text, deeper(frame, { parent: typed }), []);
  const call = calls[first] as DraftCall;
  call.typed = typed.text;
  for (const file of call.files) if (frame.absent.includes(file.path)) file.keepsContent = true;
  return { call, output };
}
