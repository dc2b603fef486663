import { sparesNothing } from "./conditions.ts";
import { isGroup, splitAt, statementsOf, type Token, textOf } from "./tokens.ts";

/** In a block of code, a statement may also start after one of these. */
const BLOCK_WORDS = ["BEGIN", "THEN", "ELSE", "LOOP"];
const STARTS_BLOCK = /^(?:BEGIN|IF|ELSIF|ELSE|FOR|FOREACH|WHILE|LOOP|DECLARE)$/;
const VERB = /^(?:DROP|TRUNCATE|DELETE|UPDATE|SELECT|INSERT|MERGE|ALTER|CREATE|EXECUTE)$/;
const DROPS_COLUMN = / DROP (?!CONSTRAINT|DEFAULT|NOT |INDEX|KEY|PRIMARY|FOREIGN|CHECK|IDENTITY|EXPRESSION)\S/;
/** Objects that hold no rows, so that dropping one and creating it again loses nothing. */
const DEFINITION = "POLICY|TRIGGER|FUNCTION|PROCEDURE|VIEW|INDEX";
const DROPS = new RegExp(`^DROP (?:${DEFINITION}|TABLE)(?: CONCURRENTLY)?(?: IF EXISTS)? (\\S+)(?!\\S| ,)`);
const CREATES = new RegExp(
  `^CREATE (?:OR REPLACE |UNIQUE )?(?:${DEFINITION}|TEMP(?:ORARY)? TABLE)(?: CONCURRENTLY)?(?: IF NOT EXISTS)? (\\S+)`,
);
const CHANGES_TABLE = /^(?:DELETE FROM|UPDATE|TRUNCATE(?: TABLE)?) (\S+)(?!\S| ,)/;
const NAME = /^[\w\0"`[\u0080-\uffff]/;
const MAX_NESTING = 4;

type Dialect = Parameters<typeof statementsOf>[1];

const fromVerb = (tokens: Token[]): Token[] => {
  const at = tokens.findIndex((token) => !isGroup(token) && VERB.test(token));
  return at < 0 ? [] : tokens.slice(at);
};

/** `DELETE` or `UPDATE`, if it reaches every row. */
function reachesAllRows(tokens: Token[]): string | undefined {
  const [head = [], tail] = splitAt(tokens, "WHERE");
  const assignments = splitAt(head, "SET")[1];
  const isLimited =
    tokens.includes("LIMIT") || tokens[1] === "TOP" || (head.includes("JOIN") && !head.includes("LEFT"));
  if (isLimited || head.length < 2 || (tokens[0] === "UPDATE" && !assignments)) return undefined;
  if (!tail) return `${tokens[0]} with no WHERE`;
  const emptied = splitAt(assignments ?? [], ",").flatMap(
    (each) => /^(\S+) = (?:NULL|'')$/.exec(textOf(each))?.[1] ?? [],
  );
  const [condition = []] = splitAt(tail, "RETURNING", "ORDER");
  const table = CHANGES_TABLE.exec(textOf(head))?.[1] ?? "";
  return sparesNothing(condition, table, emptied) ? `${tokens[0]} with a WHERE that spares nothing` : undefined;
}

function wipeIn(tokens: Token[], dialect: Dialect, nesting: number): string | undefined {
  const [first, second] = tokens;
  const anyOf = (parts: Token[][]): string | undefined =>
    parts.map((part) => wipeIn(part, dialect, nesting)).find(Boolean);
  switch (first) {
    case "DROP":
    case "TRUNCATE":
      return typeof second === "string" && NAME.test(second) && second !== "PREPARE" ? first : undefined;
    case "DELETE":
    case "UPDATE":
      return reachesAllRows(tokens);
    case "ALTER":
      // ClickHouse changes rows with `ALTER TABLE name DELETE WHERE …`.
      if (tokens[3] === "DELETE") return reachesAllRows(["DELETE", ...tokens.slice(2, 3), ...tokens.slice(4)]);
      return second === "TABLE" && DROPS_COLUMN.test(textOf(tokens)) ? "DROP" : undefined;
    case "WITH":
      return anyOf([...tokens.filter(isGroup), fromVerb(tokens)]);
    case "EXPLAIN":
      // `EXPLAIN ANALYZE` runs the statement that it explains.
      return [second].flat().includes("ANALYZE") ? anyOf([fromVerb(tokens)]) : undefined;
    case "DO":
    case "EXECUTE":
    case "EXEC": {
      const code = tokens.flat().find((token) => !isGroup(token) && /^['$]/.test(token));
      const inner = typeof code === "string" ? code.replace(/^(?:'|\$\w*\$)|(?:'|\$\w*\$)$/g, "") : "";
      return nesting < MAX_NESTING ? wipeOf(inner, dialect, nesting + 1) : undefined;
    }
    default:
      return typeof first === "string" && STARTS_BLOCK.test(first)
        ? anyOf(splitAt(tokens, ...BLOCK_WORDS).map(fromVerb))
        : undefined;
  }
}

/** The statements that take effect: none in the body of a trigger or routine, and no change of rows that is rolled back. */
function lasting(statements: Token[][]): Token[][] {
  const kept: Token[][] = [];
  let transactionStart: number | undefined;
  let inBody = false;
  for (const tokens of statements) {
    const [first, second] = tokens;
    if (inBody) inBody = first !== "END" || /^(?:IF|LOOP|WHILE|CASE)$/.test(String(second));
    else if (
      first === "CREATE" &&
      tokens.includes("BEGIN") &&
      /\b(?:TRIGGER|PROCEDURE|FUNCTION)\b/.test(textOf(tokens))
    )
      inBody = true;
    else if (first === "ROLLBACK" && second !== "TO" && transactionStart !== undefined) {
      // MySQL and others commit a DROP or TRUNCATE at once.
      kept.push(...kept.splice(transactionStart).filter(([verb]) => /^(?:DROP|TRUNCATE|ALTER)$/.test(String(verb))));
      transactionStart = undefined;
    } else {
      if (first === "BEGIN" || first === "START") transactionStart = kept.length;
      if (first === "COMMIT" || first === "END") transactionStart = undefined;
      kept.push(tokens);
    }
  }
  return kept;
}

/** How a text of SQL would destroy data, such as "DROP" or "DELETE with no WHERE". Undefined if it would not. */
export function wipeOf(sql: string, dialect: Dialect = "standard", nesting = 0): string | undefined {
  const statements = statementsOf(sql, dialect);
  const start = (tokens: Token[]): string => textOf(tokens.slice(0, 12));
  const created = new Set(statements.flatMap((tokens) => CREATES.exec(start(tokens))?.[1] ?? []));
  const losesNothing = (text: string): boolean =>
    created.has(DROPS.exec(text)?.[1] ?? CHANGES_TABLE.exec(text)?.[1] ?? "");
  return lasting(statements)
    .filter((tokens) => !losesNothing(start(tokens)))
    .map((tokens) => wipeIn(tokens, dialect, nesting))
    .find(Boolean);
}
