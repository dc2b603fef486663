import type { ParameterExpansionPart, Word } from "unbash";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { TELLING_LENGTH } from "../secrets/values.ts";
import type { ShellState } from "./state.ts";

const LONGEST_TRIMMED = 1024;

/** The values of `$name`: several for `$@`, else one. */
export function variable(name: string, state: ShellState): readonly string[] {
  if (name === "@" || name === "*") return state.list("@") ?? [UNKNOWN];
  if (!/^[1-9]\d*$/.test(name)) return [state.get(name)];
  const positional = state.list("@");
  return [positional ? (positional[Number(name) - 1] ?? (positional.every(isKnown) ? "" : UNKNOWN)) : UNKNOWN];
}

function trim(value: string, operator: string, pattern: string): string {
  if (value.length > LONGEST_TRIMMED) return UNKNOWN;
  const matches = wildcard(pattern);
  const fromStart = operator.startsWith("#");
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  const cut = (operator.length === 2 ? lengths.reverse() : lengths).find((length) =>
    matches(fromStart ? value.slice(0, length) : value.slice(value.length - length)),
  );
  return cut === undefined ? value : fromStart ? value.slice(cut) : value.slice(0, value.length - cut);
}

/** As in `${@:2}`. An unknown item may stand for several, so none can be counted past it, but for `$0`. */
function slice(items: readonly string[], bounds: string[]): readonly string[] {
  if (!bounds.every((bound) => /^\d+$/.test(bound))) return [UNKNOWN];
  const [start = 0, length = items.length] = bounds.map(Number);
  const isCountable = !items.slice(1, start).includes(UNKNOWN) && !(items.length === 1 && items[0] === UNKNOWN);
  return isCountable ? items.slice(start, start + length) : [UNKNOWN];
}

/** The values of `${…}`. `expand` is called on every word inside it, since any may hold a command. */
export function parameter(
  part: ParameterExpansionPart,
  state: ShellState,
  expand: (word: Word) => string,
  prefersDefault: boolean,
): readonly string[] {
  const index = part.index && expand(part.index);
  const { operation } = part;
  const operands = Object.values(operation ?? {}).flatMap((each) => (each?.type === "Word" ? [expand(each)] : []));
  if (part.prefix) return [UNKNOWN];

  const all = state.list(part.parameter) ?? [UNKNOWN];
  const whole = index === "@" || index === "*";
  const values = index === undefined ? variable(part.parameter, state) : whole ? all : [all[Number(index)] ?? UNKNOWN];
  if (!operation) return values;

  const value = values.join(" ");
  const [operand = ""] = operands;
  if (operation.type === "Default") {
    if (operation.operator.endsWith("?")) return values;
    if (operation.operator.endsWith("+")) return [value === UNKNOWN ? UNKNOWN : value && operand];
    if (value === "" && operation.operator.endsWith("=")) state.set(part.parameter, operand);
    return value === "" || (prefersDefault && value === UNKNOWN) ? [operand] : values;
  }
  if (operation.type === "Slice") {
    if (part.parameter === "@" || part.parameter === "*") return slice([UNKNOWN, ...values], operands);
    return whole ? slice(values, operands) : [isKnown(value) ? slice([...value], operands).join("") : UNKNOWN];
  }
  const known = isKnown(value) && isKnown(operand);
  return [operation.type === "Remove" && known ? trim(value, operation.operator, operand) : UNKNOWN];
}

/** The variable whose value `${…}` gives, all or nearly all. `${#KEY}`, `${KEY:+set}` and `${KEY:0:4}` give none. */
export function givenWhole(
  { parameter, prefix, operation }: ParameterExpansionPart,
  state: ShellState,
): string | undefined {
  const name = prefix === "!" ? state.get(parameter) : parameter;
  if (prefix === "#" || !isKnown(name)) return undefined;
  switch (operation?.type) {
    case undefined:
    case "CaseModification":
    case "Transform":
      return name;
    case "Default":
      return operation.operator.endsWith("+") ? undefined : name;
    case "Slice": {
      const length = Number(operation.length?.text ?? -Number(operation.offset.text.replace(/[()]/g, "")));
      return length > 0 && length < TELLING_LENGTH ? undefined : name;
    }
    default:
      return undefined;
  }
}
