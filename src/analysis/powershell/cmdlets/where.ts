import { isKnown, UNKNOWN } from "../../../core/unknown.ts";
import { ANY_DEPTH } from "../../bash/find.ts";
import { evaluate } from "../evaluate.ts";
import { runForEach } from "../run.ts";
import type { Context } from "../scope.ts";
import type { Expression, ScriptBlock, Statement } from "../syntax.ts";
import { textOf, UNKNOWN_VALUE, type Value } from "../value.ts";

/** One comparison in a filter, such as `$_.Name -like '*.log'`. */
export interface Condition {
  property: string;
  operator: string;
  values: readonly string[];
}

/** A condition that cannot be read. It is taken to narrow what passes. */
export const SOME_CONDITION: Condition = { property: "", operator: "", values: [] };

function expressionIn([statement, ...others]: Statement[]): Expression | undefined {
  const stage = statement?.type === "pipeline" && others.length === 0 ? statement.stages[0] : undefined;
  return stage?.type === "expression" ? stage.value : undefined;
}

function conditionsIn(expression: Expression | undefined, context: Context): Condition[] {
  if (expression?.type === "group") return conditionsIn(expressionIn(expression.body), context);
  const propertyIn = (each?: Expression): string =>
    each?.type === "member" && each.name.type === "text" ? each.name.parts.join("").toLowerCase() : "";
  if (expression?.type !== "operation") return [{ ...SOME_CONDITION, property: propertyIn(expression) }];
  const { operator, operands } = expression;
  const [left, right] = operands;
  if (operator === "-and" || operator === "-or") {
    const all = operands.flatMap((operand) => conditionsIn(operand, context));
    return operator === "-and" || all.every(({ property }) => property === all[0]?.property) ? all : [SOME_CONDITION];
  }
  if (!right) return conditionsIn(left, context).map((each) => ({ ...each, operator: "-not" }));
  // The block has been read once already, so a command in it is not read again.
  const isPlain = right.type === "text" || right.type === "variable" || right.type === "list";
  return [{ property: propertyIn(left), operator, values: isPlain ? evaluate(right, context).items : [UNKNOWN] }];
}

/** The wildcard patterns that the conditions allow for any of these properties. */
function patternsFor(properties: RegExp, conditions: Condition[]): string[] {
  return conditions
    .filter(({ property, operator }) => properties.test(property) && /^-[ic]?(eq|like|in|match)$/.test(operator))
    .flatMap(({ property, operator, values }) => {
      if (operator.endsWith("match"))
        return values.flatMap((each) => each.split("|").map((part) => `*${part.replace(/[\\^$()]/g, "")}*`));
      return property === "extension" ? values.map((each) => `*${each}`) : values;
    });
}

/** Leaving a few things out, or only the folders, still takes nearly everything. */
const narrows = ({ property, operator }: Condition): boolean =>
  !/^-[ic]?(ne|not\w*)$/.test(operator) && property !== "psiscontainer";

function narrowedFiles(paths: readonly string[], conditions: Condition[]): string[] {
  if (!conditions.some(narrows)) return [...paths];
  const names = patternsFor(/^(name|extension)$/, conditions).filter(isKnown);
  return paths.flatMap((path) => {
    const [, folder, stars] = /^(.*)\/(\*\*?)$/s.exec(path) ?? [];
    if (folder === undefined) return path;
    if (names.length === 0) return stars === "*" ? `${folder}/?${UNKNOWN}` : `${folder}${ANY_DEPTH}/${UNKNOWN}`;
    return names.map((name) => `${folder}${stars === "*" ? "" : ANY_DEPTH}/${name}`);
  });
}

/** The part of a value that passes the conditions, as far as that changes which files or processes are meant. */
export function filtered(value: Value, conditions: Condition[]): Value {
  if (value.kind === "files") return { ...value, items: narrowedFiles(value.items, conditions) };
  if (value.kind === "processes") {
    if (patternsFor(/^(parent)?(process)?id$/, conditions).length > 0) return UNKNOWN_VALUE;
    const lines = patternsFor(/^(commandline|(executable)?path|mainwindowtitle)$/, conditions);
    if (lines.length > 0) return { ...value, kind: "command lines", items: lines };
  }
  const names = patternsFor(/^((process)?name|key)$/, conditions);
  return value.kind !== undefined && value.kind !== "command lines" && names.length > 0
    ? { ...value, items: names }
    : value;
}

/** Reads the block of a `Where-Object`, and gives what passes it. */
export function narrowed(value: Value, block: ScriptBlock, context: Context): Value {
  runForEach(block, { ...value, items: [textOf(value)] }, context);
  return filtered(value, conditionsIn(expressionIn(block.body), context));
}
