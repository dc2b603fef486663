import { UNKNOWN } from "../../core/unknown.ts";
import { deeper, withChanges } from "../bash/frame.ts";
import { newCall } from "../bash/new-call.ts";
import { hidingStatus, succeededSince } from "../bash/status.ts";
import { Invocation } from "./cmdlets/invocation.ts";
import { runCommand } from "./command.ts";
import { added, assign, evaluate } from "./evaluate.ts";
import { parsePowerShell } from "./parse-statements.ts";
import { branchOf, type Context, Scope } from "./scope.ts";
import type { ScriptBlock, Stage, Statement } from "./syntax.ts";
import { combined, derived, eachItem, NOTHING, newValue, type Value } from "./value.ts";

type StatementOf<Type extends Statement["type"]> = Extract<Statement, { type: Type }>;

/** The arguments of a function, a script block or a script. */
export interface Arguments {
  named: ReadonlyMap<string, Value>;
  positional: readonly Value[];
}

function runStage(stage: Stage, input: Value | undefined, context: Context): Value {
  const { frame } = context;
  let output = stage.type === "command" ? runCommand(stage, input, context) : evaluate(stage.value, context);
  for (const redirect of stage.redirects) {
    const target = evaluate(redirect.target, context);
    if (!/^(nul|\/dev\/null|)$/i.test(target.items.join())) {
      const it = new Invocation(newCall([""], stage.source, frame), NOTHING, context);
      it.redirect(target, redirect.output ? output : newValue(UNKNOWN), redirect.append);
    }
    if (redirect.output) output = NOTHING;
  }
  return output;
}

function runPipeline({ stages }: StatementOf<"pipeline">, context: Context): Value {
  let value: Value | undefined;
  for (const stage of stages) {
    const cause = stage === stages.at(-1) ? undefined : "pipe";
    value = hidingStatus(cause, context.frame, () => runStage(stage, value, context));
  }
  return value ?? NOTHING;
}

/** What follows `&&` is taken to run. What follows `||` may or may not. */
function runChain({ steps, operators }: StatementOf<"chain">, context: Context): Value {
  const { frame, scope } = context;
  const first = frame.line.calls.length;
  const lastFallback = operators.lastIndexOf("||");
  const run = (step: Statement, index: number): Value => {
    if (operators[index - 1] === "||")
      return runBranches({ type: "branches", tests: [], bodies: [[step], []] }, context);
    const inner = { frame: withChanges(frame, { succeeded: succeededSince(first, frame) }), scope };
    return hidingStatus(index <= lastFallback ? "other" : undefined, frame, () => runStatement(step, inner));
  };
  return combined(steps.map(run));
}

function runBranches({ tests, bodies }: StatementOf<"branches">, context: Context): Value {
  return hidingStatus("other", context.frame, () => {
    const results = tests.map((test) => runStatement(test, context));
    const test = results.length === 1 ? results[0]?.test : undefined;
    const branches = bodies.map((_, index) => {
      const isAbsent = test && index === (test.exists ? 1 : 0);
      return branchOf(context, isAbsent ? { absent: [...context.frame.absent, test.path] } : {});
    });
    const outputs = bodies.map((body, index) => runStatements(body, branches[index] as Context));
    context.scope.merge(branches.filter(({ frame }) => !frame.state.ended).map(({ scope }) => scope));
    context.frame.state.merge(branches.map(({ frame }) => frame.state));
    return outputs.some(({ items }) => items.length > 0) ? derived([UNKNOWN], ...outputs) : NOTHING;
  });
}

/** A loop's body is read once for each item that is known to pass through it. */
function runLoop(variable: string, source: Value, body: Statement[], context: Context): Value {
  const { frame, scope } = context;
  const { ended } = frame.state;
  const outputs = eachItem(source).map((item) => {
    scope.set(variable, item);
    return hidingStatus("other", frame, () => runStatements(body, context));
  });
  frame.state.ended = ended;
  return combined(outputs);
}

/** Runs a block with each item as `$_`. */
export function runForEach(block: ScriptBlock, source: Value, context: Context): Value {
  const outer = context.scope.get("_");
  const output = runLoop("_", source, block.body, context);
  if (outer) context.scope.set("_", outer);
  return output;
}

export function runStatement(statement: Statement, context: Context): Value {
  const { frame, scope } = context;
  frame.line.spend(16);
  switch (statement.type) {
    case "pipeline":
      return runPipeline(statement, context);
    case "chain":
      return runChain(statement, context);
    case "background":
      return hidingStatus("background", frame, () => runStatement(statement.body, branchOf(context)));
    case "assignment": {
      const { target, operator } = statement;
      const value = hidingStatus("other", frame, () => runStatement(statement.value, context));
      if (operator === "=") assign(target, value, context);
      else if (operator === "+=") assign(target, added(evaluate(target, context), value), context);
      else assign(target, derived([UNKNOWN], value), context);
      return NOTHING;
    }
    case "function":
      scope.define(statement.name, statement.block);
      return NOTHING;
    case "foreach":
      return runLoop(statement.variable, runStatement(statement.source, context), statement.body, context);
    case "branches":
      return runBranches(statement, context);
    case "switch": {
      // Which item meets which case is not worked out, but where the items came from is kept.
      const item = derived([UNKNOWN], evaluate(statement.subject, context));
      return runForEach({ type: "block", parameters: [], body: [statement.cases] }, item, context);
    }
    case "sequence":
      return runStatements(statement.body, context);
    case "leave":
      frame.state.ended = true;
      return statement.value ? runStatement(statement.value, context) : NOTHING;
  }
}

/** Only the last statement gives a list its status. */
export function runStatements(statements: readonly Statement[], { frame, scope }: Context): Value {
  const inner = { frame: deeper(frame), scope };
  const run = (statement: Statement): Value =>
    hidingStatus(statement === statements.at(-1) ? undefined : "other", frame, () => runStatement(statement, inner));
  return combined(statements.map(run));
}

/** Runs a function, a block or a script with variables of its own. */
export function runBlock({ parameters, body }: ScriptBlock, { named, positional }: Arguments, outer: Context): Value {
  const context = { frame: outer.frame, scope: new Scope(outer.scope) };
  const rest = [...positional];
  for (const { name, fallback } of parameters) {
    const given = [...named].find(([prefix]) => name.toLowerCase().startsWith(prefix))?.[1] ?? rest.shift();
    context.scope.set(name, given ?? (fallback ? evaluate(fallback, context) : newValue(UNKNOWN)));
  }
  context.scope.set("args", combined(rest));
  const { state } = context.frame;
  const { ended } = state;
  const output = runStatements(body, context);
  state.ended = ended;
  return output;
}

/** Parses a script's text, and notes what does not parse. */
export function parseScript(text: string, { frame }: Context): ScriptBlock {
  frame.line.spend(text.length);
  const { script, unparsed } = parsePowerShell(text);
  if (unparsed) frame.line.unparsed.push(unparsed);
  return script;
}
