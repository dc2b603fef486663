import type { Call } from "../../core/call.ts";
import type { Gate } from "../../core/gate.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { isWithin } from "../../workspace/paths.ts";
import { runsGate } from "./same-line.ts";
import { gatesOf, rootFor } from "./unless.ts";

/** The gates whose command is among these calls, each with the call that runs it. */
export function gatesRunBy(calls: readonly Call[], context: Context): { gate: Gate; call: Call }[] {
  const { policy, workspace } = context;
  const rules = policy.rules.filter(({ unless }) => unless?.passed || unless?.run?.reuse);
  if (rules.length === 0) return [];
  return calls.flatMap((call) => {
    const root = call.remote ? workspace.root : isKnown(call.cwd) ? rootFor({ call }, workspace) : undefined;
    if (!root || !(call.remote || isWithin(workspace.realPath(call.cwd), workspace.realPath(root)))) return [];
    const gates = rules.flatMap((rule) => gatesOf(rule, root));
    return gates.filter((gate) => runsGate(call, gate, context)).map((gate) => ({ gate, call }));
  });
}

/** Tells one gate from another, so that two rules that wait for the same thing share its result. */
export const gateKey = (gate: Gate): string =>
  JSON.stringify([
    gate.root,
    gate.files,
    gate.kind === "passed" ? gate.commands : gate.command,
    "path" in gate && gate.path,
  ]);
