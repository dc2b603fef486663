import type { DraftCall, Frame } from "../bash/frame.ts";
import { onlyPrints } from "../bash/hidden-output.ts";
import { newCall } from "../bash/new-call.ts";
import { addEquivalent } from "../windows/equivalent.ts";
import { derived, type Value } from "./value.ts";

// In PowerShell, output is a value that nobody sees until it reaches the screen. So a call's output counts as hidden,
// and its value remembers the call. `show` and `send` take that back.

const readsFiles = (call: DraftCall): boolean => call.files.some(({ access }) => access === "read");

/** Marks a call's output as not seen so far, unless the call itself may send a file somewhere. */
export function hide(call: DraftCall): void {
  call.outputHidden = !readsFiles(call) || onlyPrints(call);
}

/** The value reaches the screen. */
export function show(value: Value, frame: Frame): void {
  const { calls, variables } = derived([], value);
  for (const call of calls) call.outputHidden = false;
  if (variables.length === 0) return;
  const names = variables.includes("*") ? [] : variables.map((name) => name.replaceAll("*", "").toUpperCase());
  const source = names.length === 0 ? "Env:" : names.map((name) => `$env:${name}`).join(" ");
  addEquivalent(["printenv", ...names], newCall([""], source, frame), frame);
}

/** The value goes to a program, which may pass it on. That exposes a file's text, while a variable is there to be used. */
export function send(value: Value): void {
  for (const call of value.calls.filter(readsFiles)) call.outputHidden = false;
}
