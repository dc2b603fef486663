// PowerShell's syntax, in as much detail as it takes to tell what would run and with which values.

export type Expression =
  /** A bare word, a number or a string. `bare` text was not in quotes. */
  | { type: "text"; parts: (string | Expression)[]; bare?: boolean }
  /** With its scope or drive, as in `env:PATH`. `splat` is `@name`. */
  | { type: "variable"; name: string; splat?: boolean }
  /** `( … )`, `$( … )` or `@( … )`. */
  | { type: "group"; body: Statement[] }
  | ScriptBlock
  | { type: "table"; entries: { key: Expression; value: Statement }[] }
  | { type: "list"; items: Expression[] }
  | { type: "class"; name: string }
  /** A method call has `args`. */
  | { type: "member"; target: Expression; name: Expression; args?: Expression[]; source: string }
  | { type: "index"; target: Expression; index: Expression }
  /** A cast is an operation too, with its type in brackets as the operator. */
  | { type: "operation"; operator: string; operands: Expression[] };

export interface ScriptBlock {
  type: "block";
  parameters: { name: string; fallback?: Expression }[];
  body: Statement[];
}

/** `-Name`, or `-Name:value`. */
export interface Parameter {
  type: "parameter";
  name: string;
  value?: Expression;
}

export interface Redirect {
  append: boolean;
  /** It takes the command's output, and not only its errors or warnings. */
  output: boolean;
  target: Expression;
}

export type Stage = { source: string; redirects: Redirect[] } & (
  | { type: "command"; name: Expression; args: (Expression | Parameter)[] }
  | { type: "expression"; value: Expression }
);

export type Statement =
  | { type: "pipeline"; stages: Stage[] }
  /** Pipelines joined by `&&` and `||`. */
  | { type: "chain"; steps: Statement[]; operators: string[] }
  | { type: "background"; body: Statement }
  | { type: "assignment"; target: Expression; operator: string; value: Statement }
  | { type: "function"; name: string; block: ScriptBlock }
  | { type: "foreach"; variable: string; source: Statement; body: Statement[] }
  /** The tests run, then one of the bodies. An empty body stands for none: `if`, `switch`, `catch` and the loops. */
  | { type: "branches"; tests: Statement[]; bodies: Statement[][] }
  /** The cases see each item of the subject as `$_`. */
  | { type: "switch"; subject: Expression; cases: Statement }
  | { type: "sequence"; body: Statement[] }
  /** `return`, `exit`, `throw`, `break` or `continue`. */
  | { type: "leave"; value?: Statement };
