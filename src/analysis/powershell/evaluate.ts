import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { entryOf } from "../../lib/table.ts";
import { getVariable, setVariable } from "../windows/environment.ts";
import { memberOf } from "./members.ts";
import { runStatement, runStatements } from "./run.ts";
import type { Context } from "./scope.ts";
import type { Expression } from "./syntax.ts";
import { combined, derived, itemAt, NOTHING, newValue, split, textOf, UNKNOWN_VALUE, type Value } from "./value.ts";

const ENVIRONMENT = /^env:/i;
const CONSTANTS: Record<string, Value> = { true: newValue("True"), false: newValue("False"), null: NOTHING };
/** PowerShell refuses to assign these, so `$home = 'x'; rm -r $home` deletes the home folder. */
const READ_ONLY = /^(home|true|false|null)$/i;
/** These give a number or a truth value, which holds none of the text that went in. */
const TESTS =
  /^(?:!|\+\+|--|[-*/%]|-(?:not|and|x?or|is(?:not)?|[ic]?(?:[gl][te]|(?:not)?(?:contains|in)))|\[(?:bool|int|long|void)\w*\])$/;
/** These test one item, but pick from several. */
const FILTERS = /^-[ic]?(?:eq|ne|(?:not)?(?:like|match))$/;

/** A pattern for all that follows the `=` of a setting. */
const MASKS_VALUES = /^(?:\(\?<==\)|=)\.[*+]\$?$/;

const withoutScope = (name: string): string => name.replace(/^(?:global|script|local|private|using):/i, "");

export function environmentValue(name: string, { frame }: Context): Value {
  const text = getVariable(frame.state, name);
  return { ...newValue(text), variables: isKnown(text) ? [] : [name] };
}

function variableValue(written: string, context: Context): Value {
  if (ENVIRONMENT.test(written)) return environmentValue(written.replace(ENVIRONMENT, ""), context);
  const name = withoutScope(written)
    .toLowerCase()
    .replace(/^psitem$/, "_");
  const { state } = context.frame;
  if (name === "home" || name === "pwd") return newValue(state.get(name.toUpperCase()));
  return entryOf(CONSTANTS, name) ?? context.scope.get(name) ?? UNKNOWN_VALUE;
}

/** `$a + $b` joins texts, and adds to a list. */
export function added(left: Value, right: Value): Value {
  if (left.items.length !== 1) return combined([left, right]);
  const areNumbers = [left, right].every((value) => /^\d+$/.test(textOf(value)));
  return derived([areNumbers ? UNKNOWN : textOf(left) + textOf(right)], left, right);
}

export function assign(target: Expression, value: Value, context: Context): void {
  if (target.type === "variable") {
    const name = withoutScope(target.name);
    if (ENVIRONMENT.test(name)) setVariable(context.frame.state, name.replace(ENVIRONMENT, ""), textOf(value));
    else if (!READ_ONLY.test(name)) context.scope.set(name, value);
  } else if (target.type === "operation") {
    for (const operand of target.operands) assign(operand, value, context);
  } else if (target.type === "list") {
    for (const [index, item] of target.items.entries()) assign(item, itemAt(value, index), context);
  } else if (target.type === "member" || target.type === "index") {
    const whole = evaluate(target.target, context);
    const key = textOf(evaluate(target.type === "member" ? target.name : target.index, context)).toLowerCase();
    const table = new Map(whole.table).set(key, value);
    context.frame.line.spend(table.size);
    assign(target.target, { ...derived([UNKNOWN], whole, value), table }, context);
  }
}

function operate(operator: string, [left = NOTHING, right]: Value[]): Value {
  if ((operator === "!" || operator === "-not") && left.test) {
    return { ...UNKNOWN_VALUE, test: { ...left.test, exists: !left.test.exists } };
  }
  if (operator === "[void]") return NOTHING;
  if (/^\[io\.(directory|file)info\]$/.test(operator)) return { ...left, kind: "files" };
  if (TESTS.test(operator)) return UNKNOWN_VALUE;
  if (!right) return operator === "," || operator.startsWith("[") ? left : derived([UNKNOWN], left);
  if (FILTERS.test(operator)) return { ...UNKNOWN_VALUE, calls: left.calls };
  if (operator === "?") return right;
  if (operator === "+") return added(left, right);
  if (operator === "-split") return split(left, right);
  if (operator === "-replace" && MASKS_VALUES.test(right.items[0] ?? "")) return UNKNOWN_VALUE;
  if (operator === "-join") return derived([left.items.join(textOf(right))], left);
  if (operator === "-f") {
    return derived(
      [textOf(left).replace(/\{(\d+)[^{}]*\}/g, (_, at) => right.items[Number(at)] ?? UNKNOWN)],
      left,
      right,
    );
  }
  return derived([UNKNOWN], left, right);
}

function compute(expression: Expression, context: Context): Value {
  const of = (inner: Expression): Value => evaluate(inner, context);
  switch (expression.type) {
    case "text": {
      const parts = expression.parts.map((part) => (typeof part === "string" ? newValue(part) : of(part)));
      // A string that is one variable alone still names the same files.
      const kind = parts.length === 1 && parts[0]?.kind === "files" ? "files" : undefined;
      return { ...derived([parts.map(textOf).join("")], ...parts), kind };
    }
    case "variable":
      return variableValue(expression.name, context);
    case "group":
      return runStatements(expression.body, context);
    case "block":
      return { ...UNKNOWN_VALUE, block: expression };
    case "table": {
      const table = new Map(
        expression.entries.map(({ key, value }) => [textOf(of(key)).toLowerCase(), runStatement(value, context)]),
      );
      return { ...derived([UNKNOWN], ...table.values()), table };
    }
    case "list":
      return combined(expression.items.map(of));
    case "class":
      return newValue(`[${expression.name}]`);
    case "member":
      return memberOf(expression, context);
    case "index": {
      const [target, index] = [of(expression.target), textOf(of(expression.index)).toLowerCase()];
      if (target.table) return target.table.get(index) ?? UNKNOWN_VALUE;
      return itemAt(target, Number(index));
    }
    case "operation":
      return operate(expression.operator, expression.operands.map(of));
  }
}

/** The value of an expression. The commands inside it are read on the way. */
export function evaluate(expression: Expression, context: Context): Value {
  const value = compute(expression, context);
  context.frame.line.spend(value.items.reduce((sum, item) => sum + item.length + 1, 16));
  return value;
}
