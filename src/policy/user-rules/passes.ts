import type { Call } from "../../core/call.ts";
import type { Gate } from "../../core/gate.ts";
import type { Policy, UserRule } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { isWithin } from "../../workspace/paths.ts";
import { runsGate, statusIsPassedOn } from "./same-line.ts";
import { gatesOf, rootFor } from "./unless.ts";

const waits = ({ unless }: UserRule): boolean => Boolean(unless?.passed ?? unless?.run?.reuse);

/** Whether any rule cares which commands the agent has run. */
export const waitsForCommands = ({ rules }: Policy): boolean => rules.some(waits);

/**
 * The gates whose command is among the calls of a `line`, each with the call that runs it. A gate that is a whole line,
 * such as `lint && test`, is run by that line's last call.
 */
export function gatesRunBy(calls: readonly Call[], context: Context, line?: string): { gate: Gate; call: Call }[] {
  const { policy, workspace } = context;
  const rules = policy.rules.filter(waits);
  const last = calls.findLast(({ parent }) => !parent);
  return (rules.length > 0 ? calls : []).flatMap((call) => {
    const root = call.remote ? workspace.root : isKnown(call.cwd) ? rootFor({ call }, workspace) : undefined;
    if (!root || !(call.remote || isWithin(workspace.realPath(call.cwd), workspace.realPath(root)))) return [];
    const isLine = (gate: Gate) =>
      call === last && gate.kind === "run" && gate.command === line?.trim() && calls[0]?.cwd === root;
    const gates = rules.flatMap((rule) => gatesOf(rule, root));
    return gates.filter((gate) => isLine(gate) || runsGate(call, gate, context)).map((gate) => ({ gate, call }));
  });
}

/** The same, for only those calls whose status is the line's. */
export const gatesPassedBy = (calls: readonly Call[], context: Context, line?: string): { gate: Gate; call: Call }[] =>
  gatesRunBy(calls, context, line).filter(({ call }) => !call.statusHidden && statusIsPassedOn(call));

/** Tells one gate from another, so that two rules that wait for the same thing share its result. */
export const gateKey = (gate: Gate): string =>
  JSON.stringify([
    gate.root,
    gate.files,
    gate.kind === "passed" ? gate.commands : gate.command,
    "path" in gate && gate.path,
  ]);
