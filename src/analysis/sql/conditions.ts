import { isGroup, splitAt, type Token, textOf } from "./tokens.ts";

const ALWAYS_TRUE = [
  /^(?:TRUE|[1-9]\d*|NOT FALSE|1 > 0|0 < 1|1 (?:<>|!=) 0)$/,
  /^\S+ I?LIKE '%+'$/,
  // Every row has an id, and ids start at 1. These forms are the usual ways past a client's safe mode.
  /^(?:ID|ROWID) (?:IS NOT NULL|>=? (?:0|- 1)|>= 1|(?:<>|!=) (?:0|- 1|''|'[0-]+'))$/,
];

/** Whether a term is `id IN (SELECT id FROM table)`, with no `WHERE` inside that spares a row. */
function selectsOwnRows(term: Token[], table: string): boolean {
  const subquery = term.at(-1);
  if (!isGroup(subquery)) return false;
  const [head = [], condition] = splitAt(subquery, "WHERE");
  const [, column, from] = /^SELECT (?:DISTINCT )?(\S+) FROM (\S+)(?: (?:AS )?\w+)?$/.exec(textOf(head)) ?? [];
  return from === table && textOf(term) === `${column} IN ()` && (!condition || sparesNothing(condition, table, []));
}

/** Whether a `WHERE` lets every row through, or every row that still has a value in a column that is being emptied. */
export function sparesNothing(condition: Token[], table: string, emptied: string[]): boolean {
  const holds = (term: Token[]): boolean => {
    const [only] = term;
    if (term.length === 1 && isGroup(only)) return sparesNothing(only, table, emptied);
    if (selectsOwnRows(term, table)) return true;
    const [left, right] = splitAt(term, "=").map((side) => JSON.stringify(side));
    if (left === right && !left?.includes("\\u0000")) return true;
    const text = textOf(term);
    return ALWAYS_TRUE.some((each) => each.test(text)) || emptied.some((column) => text === `${column} IS NOT NULL`);
  };
  // The `AND` of a `BETWEEN` splits too, which is harmless: the half before it is never always true.
  return splitAt(condition, "OR").some((choice) => splitAt(choice, "AND").every(holds));
}
