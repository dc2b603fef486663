import { isObject } from "../../lib/table.ts";
import { type Reader, standIn } from "./tool.ts";

const SQL_KEYS = ["sql", "sql_query", "sql_statement", "sql_statements", "sql_text", "migration_sql"];
/** Search tools have a `query` too, so these count only where the tool's name says that it runs something. */
const OTHER_KEYS = ["query", "queries", "statement", "statements"];
const RUNS =
  "sql|mysql|pg|psql|postgres|sqlite|db|database|query|queries|execute|exec|run|migration|statement|transaction";
const ONLY_LOOKS = "docs?|documentation|search|ask|explain|validate|lint|format|translate|generate|analyze|save";

/** SQL for any database is judged as if `psql` were given it. */
export const sql: Reader = (tool, { root }) => {
  if (tool.says(ONLY_LOOKS) || tool.get("dry_run") === true) return undefined;
  const keys = tool.says(RUNS) ? [...SQL_KEYS, ...OTHER_KEYS, ...(tool.says("psql|sql") ? ["command"] : [])] : SQL_KEYS;
  const statements = [...tool.texts(...keys), ...tool.items(...keys).flatMap((item) => item.texts(...keys))];
  return statements.length > 0 ? [standIn(root, "psql", ...statements.map((each) => `--command=${each}`))] : undefined;
};

/** A change to every document of a collection, or every row of a table, is a statement with no `WHERE`. */
export const bulkChange: Reader = (tool, { root }) => {
  if (
    !tool.says("(?:delete|update)_(?:many|documents|rows|records)") ||
    !tool.text("collection", "table", "table_name")
  )
    return undefined;
  const filter = tool.get("filter", "filters", "where", "query", "conditions", "ids", "record_ids", "records") ?? {};
  if (!isObject(filter) || Object.keys(filter).length > 0) return [];
  return [
    standIn(root, "psql", "--command", tool.says("delete") ? "DELETE FROM records" : "UPDATE records SET field = 1"),
  ];
};
