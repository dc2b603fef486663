import type { Call } from "../../core/call.ts";
import type { DraftCall, Frame } from "../bash/frame.ts";
import { onlyPrints } from "../bash/hidden-output.ts";
import { newCall } from "../bash/new-call.ts";
import { addEquivalent } from "../windows/equivalent.ts";
import { derived, type Value } from "./value.ts";

// In PowerShell, output is a value that nobody sees until it reaches the screen. So a call's output counts as hidden,
// and its value remembers the call. `show` and `send` take that back.

const readsFiles = (call: Call): boolean => call.files.some(({ access }) => access === "read");

/** Marks a call's output as not seen so far, unless the call itself may send a file somewhere. */
export function hide(call: DraftCall): void {
  call.outputHidden = !readsFiles(call) || onlyPrints(call);
}

/** The value reaches the screen. */
export function show(value: Value, frame: Frame): void {
  const { calls, variables } = derived([], value);
  for (const call of calls) Object.assign(call, { outputHidden: false, readers: undefined });
  for (const name of variables) {
    const typed = newCall([""], name.includes("*") ? `Env:${name}` : `$env:${name}`, frame);
    const { call } = addEquivalent(name.includes("*") ? ["printenv"] : ["printenv", name.toUpperCase()], typed, frame);
    if (name === "*" || !name.includes("*")) continue;
    call.readers = [addEquivalent(["grep", "-i", `^${name.replaceAll("*", "[^=]*")}=`], typed, frame).call];
  }
}

/** What a search prints of its input. The rules work out which lines get through, so that a harmless search passes. */
export function searched(input: Value, search: DraftCall, output: Value): Value {
  const patterns = [...search.values("--regexp"), ...search.operands.slice(0, 1)];
  if (input.kind === "variables" && !search.has("-v")) {
    return { ...input, items: patterns.flatMap((each) => each.match(/\w+/g) ?? []).map((word) => `*${word}*`) };
  }
  for (const call of input.calls.filter(({ outputHidden }) => outputHidden)) {
    Object.assign(call, { outputHidden: false, readers: [search] });
  }
  return { ...output, variables: derived([], input).variables };
}

/** The value goes to a program, which may pass it on. That exposes a file's text, while a variable is there to be used. */
export function send(value: Value): void {
  for (const call of value.calls) if (readsFiles(call) || call.inputs.some(readsFiles)) call.outputHidden = false;
}
