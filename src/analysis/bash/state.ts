import type { Function as FunctionNode } from "unbash";
import { UNKNOWN } from "../../core/unknown.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { joinSources, type Sources } from "./output-flow.ts";

/** What one shell process remembers along the line. A subshell sees its parent's state and changes only its own. */
export class ShellState {
  /** Every variable is a list, as arrays are; `@` holds the positional parameters. */
  private readonly variables = new Map<string, readonly string[]>();
  private readonly functions = new Map<string, { node: FunctionNode; source: string }>();
  private readonly sources = new Map<string, Sources>();
  private readonly parent: ShellState | undefined;
  /** What the line has exported. Replaced on a change, since calls keep it. */
  exported: Record<string, string>;
  /** Scripts that `trap` will run when this shell ends. */
  readonly traps: string[] = [];
  /** This branch has reached `exit` or the like, so what it set does not carry on. */
  ended = false;

  constructor(parent?: ShellState) {
    this.parent = parent;
    this.exported = parent?.exported ?? {};
  }

  get cwd(): string {
    return this.get("PWD");
  }

  list(name: string): readonly string[] | undefined {
    return this.variables.get(name) ?? this.parent?.list(name);
  }

  get(name: string): string {
    const values = this.list(name);
    return values ? (values[0] ?? "") : UNKNOWN;
  }

  set(name: string, value: string | readonly string[]): void {
    this.variables.set(name, typeof value === "string" ? [value] : value);
    if (Object.hasOwn(this.exported, name)) this.export(name);
  }

  export(name: string): void {
    this.exported = { ...this.exported, [name]: this.get(name) };
  }

  unset(name: string): void {
    this.variables.set(name, []);
    const { [name]: _, ...rest } = this.exported;
    this.exported = rest;
  }

  /** Notes where a variable's new value came from. */
  setSources(name: string, ...parts: Partial<Sources>[]): void {
    this.sources.set(name, joinSources(...parts));
  }

  /** Where a variable's value came from. One that the line has not set is its own source. */
  sourcesOf(name: string): Partial<Sources> {
    const own = this.sources.get(name);
    if (own || this.variables.has(name)) return own ?? {};
    return this.parent?.sourcesOf(name) ?? { variables: [name] };
  }

  changeFolder(target: string): void {
    const folder = resolvePath(this.cwd, target);
    this.set("OLDPWD", this.cwd);
    this.set("PWD", folder);
  }

  define(node: FunctionNode, source: string): void {
    this.functions.set(node.name.value, { node, source });
  }

  functionNamed(name: string): { node: FunctionNode; source: string } | undefined {
    return this.functions.get(name) ?? this.parent?.functionNamed(name);
  }

  /** Takes in branches of which exactly one ran: what they disagree on becomes unknown. */
  merge(branches: ShellState[]): void {
    const live = branches.filter((branch) => !branch.ended);
    for (const name of new Set(live.flatMap((branch) => [...branch.variables.keys()]))) {
      const [first, ...others] = live.map((branch) => branch.list(name));
      this.set(name, first && others.every((other) => other?.join("\n") === first.join("\n")) ? first : UNKNOWN);
    }
    for (const branch of live) {
      if (branch.exported !== this.exported) this.exported = { ...this.exported, ...branch.exported };
      for (const [name, definition] of branch.functions) this.functions.set(name, definition);
      for (const [name, sources] of branch.sources) this.setSources(name, this.sources.get(name) ?? {}, sources);
    }
    for (const branch of branches) this.traps.push(...branch.traps);
  }
}
