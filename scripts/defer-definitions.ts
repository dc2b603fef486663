// Moves each top-level function or constant that is used once to that use. A start of the hook then builds only the
// tables and patterns that its call reaches, and V8's code cache holds nothing of a function whose caller never ran.
import { type AnyNode, parse } from "acorn";
import { fullAncestor } from "acorn-walk";

interface Span {
  start: number;
  end: number;
}

interface Definition extends Span {
  name: string;
  value: AnyNode;
}

interface Use extends Span {
  /** It stands as in `{ name }`. */
  isShorthand: boolean;
  isAssigned: boolean;
}

interface Edit extends Span {
  text(): string;
}

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

function definitionsIn(statement: AnyNode): Definition[] {
  if (statement.type === "FunctionDeclaration" && statement.id) {
    return [{ name: statement.id.name, value: statement, start: statement.start, end: statement.end }];
  }
  if (statement.type !== "VariableDeclaration" || statement.kind !== "var") return [];
  return statement.declarations.flatMap(({ id, init, start, end }) =>
    id.type === "Identifier" && init ? [{ name: id.name, value: init, start, end }] : [],
  );
}

function usesIn(program: AnyNode): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  fullAncestor(program, (node, _, ancestors, role) => {
    if (node.type !== "Identifier") return;
    const parent = ancestors.at(-2) as AnyNode;
    const isShorthand = parent.type === "Property" && parent.shorthand;
    const isAssigned = role !== "Identifier" || parent.type === "UpdateExpression";
    uses.set(node.name, [
      ...(uses.get(node.name) ?? []),
      { start: node.start, end: node.end, isShorthand, isAssigned },
    ]);
  });
  return uses;
}

/** The two edits that move a definition, if it has one use. */
function moveOf(definition: Definition, uses: Use[], textOf: (span: Span, but: Edit) => string): Edit[] {
  const { name, value, start, end } = definition;
  const [use, second] = uses.filter((each) => !holds(definition, each));
  if (!use || second || use.isAssigned) return [];

  const isDeclaration = value.type === "FunctionDeclaration";
  const isRecursive = uses.some((each) => holds(value, each));
  const needsVariable = !isDeclaration && (value.type !== "ArrowFunctionExpression" || isRecursive);
  // V8 compiles a function at once if a bracket opens it, hence the `0`.
  const lead = needsVariable ? `${name} ??=` : "0,";
  const removal: Edit = { start, end, text: () => (isDeclaration ? "" : name) };
  const key = use.isShorthand ? `${name}: ` : "";
  return [removal, { ...use, text: () => `${key}(${lead} ${textOf(value, removal)})` }];
}

/**
 * `code` is an esbuild bundle with its names kept, in which no inner name hides a top-level one. A constant's value must
 * not depend on when it is worked out.
 */
export function deferDefinitions(code: string): string {
  const program = parse(code, { ecmaVersion: "latest" });
  const uses = usesIn(program);
  const textOf = (span: Span, but?: Edit): string => {
    let [text, position] = ["", span.start];
    for (const edit of edits) {
      if (edit === but || edit.start < position || !holds(span, edit)) continue;
      text += code.slice(position, edit.start) + edit.text();
      position = edit.end;
    }
    return text + code.slice(position, span.end);
  };
  const edits = program.body
    .flatMap(definitionsIn)
    .flatMap((definition) => moveOf(definition, uses.get(definition.name) ?? [], textOf))
    .sort((a, b) => a.start - b.start);
  return textOf({ start: 0, end: code.length });
}
