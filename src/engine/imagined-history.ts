import { analyze } from "../analysis/analyze.ts";
import { changes } from "../analysis/reach.ts";
import type { Action } from "../core/action.ts";
import type { Gate, GateResult, History } from "../core/gate.ts";
import type { UserRule } from "../core/policy.ts";
import type { Context } from "../core/rule.ts";
import { isInFileSet } from "../policy/user-rules/conditions.ts";
import { gateKey, gatesPassedBy } from "../policy/user-rules/passes.ts";
import { isWithin } from "../workspace/paths.ts";

/** Whether a rule's verdict on a call can depend on the calls before it. */
export const looksBack = ({ commands = [], path, edit, tool, unless }: UserRule): boolean =>
  unless !== undefined ||
  path?.access === "stage" ||
  [...commands, ...commands.map(({ except }) => except), path, edit, tool].some((each) => each?.changed);

/** The history that a list of calls would make if each succeeded: an example's earlier steps, or a past session. */
export class ImaginedHistory implements History {
  readonly written: string[] = [];
  /** For each gate that has passed, how many files had been written by then. */
  private readonly passes = new Map<string, number>();
  private readonly context: Context;

  constructor(context: Context) {
    this.context = { ...context, history: this };
  }

  add(action: Action): void {
    const { calls, files } = analyze(action, this.context.workspace, this.context.policy);
    const runs = gatesPassedBy(calls, this.context, action.kind === "run" ? action.command : undefined);
    this.written.push(...files.filter(changes).map(({ path }) => path));
    for (const call of calls) {
      this.written.push(...call.files.filter(changes).map(({ path }) => path));
      for (const run of runs) if (run.call === call) this.passes.set(gateKey(run.gate), this.written.length);
    }
  }

  resultOf(gate: Gate): GateResult | undefined {
    const { files, root } = gate;
    const since = this.passes.get(gateKey(gate));
    if (since === undefined) return undefined;
    const outdates = (file: string) =>
      files ? isInFileSet(files, file, this.context.workspace) : isWithin(file, root);
    return this.written.slice(since).some(outdates) ? undefined : { passed: true };
  }
}
