import { UNKNOWN } from "../../core/unknown.ts";
import { type Frame, subshell } from "../bash/frame.ts";
import type { ScriptBlock } from "./syntax.ts";
import { derived, textOf, UNKNOWN_VALUE, type Value } from "./value.ts";

/** PowerShell's own variables and functions. The folder and the environment are in the frame, which all shells share. */
export class Scope {
  private readonly variables = new Map<string, Value>();
  private readonly functions = new Map<string, ScriptBlock>();
  private readonly parent: Scope | undefined;

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  get(name: string): Value | undefined {
    return this.variables.get(name.toLowerCase()) ?? this.parent?.get(name);
  }

  set(name: string, value: Value): void {
    this.variables.set(name.toLowerCase(), value);
  }

  define(name: string, block: ScriptBlock): void {
    this.functions.set(name.toLowerCase(), block);
  }

  functionNamed(name: string): ScriptBlock | undefined {
    return this.functions.get(name.toLowerCase()) ?? this.parent?.functionNamed(name);
  }

  /** Takes in branches of which exactly one ran: what they disagree on becomes unknown. */
  merge(branches: Scope[]): void {
    for (const name of new Set(branches.flatMap((branch) => [...branch.variables.keys()]))) {
      const values = branches.map((branch) => branch.get(name) ?? UNKNOWN_VALUE);
      const agree = values.every((value) => textOf(value) === textOf(values[0]));
      this.set(
        name,
        agree ? { ...values[0], ...derived(values[0]?.items ?? [], ...values) } : derived([UNKNOWN], ...values),
      );
    }
    for (const branch of branches) for (const [name, block] of branch.functions) this.functions.set(name, block);
  }
}

/** Where a piece of PowerShell is being read. */
export interface Context {
  frame: Frame;
  scope: Scope;
}

/** A place for what may or may not run, or runs in another process. */
export const branchOf = ({ frame, scope }: Context, changes?: Partial<Frame>): Context => ({
  frame: subshell(frame, changes),
  scope: new Scope(scope),
});
