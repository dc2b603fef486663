import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";
import { FRAMEWORK_RUNNERS, phraseOf } from "./frameworks.ts";
import { sqlWipeOf } from "./statements.lazy.ts";

/** SQL clients, each with the subcommands that run SQL. */
const CLIENTS = byName({
  "psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd sqlplus usql cqlsh": "",
  "clickhouse-client snowsql trino spark-sql": "",
  clickhouse: "client",
  "cockroach snow dolt": "sql",
  "bq typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": "query",
  prisma: "db execute",
  supabase: "db query",
  wrangler: "d1 execute",
  turso: "db shell",
  pscale: "shell",
  wp: "db query",
  railway: "connect",
  gcloud: "sql connect, spanner databases execute-sql",
  heroku: "pg:psql|psql",
  "fly flyctl": "postgres|pg connect",
  rails: "db|dbconsole",
  "manage.py django-admin": "dbshell",
  artisan: "db",
  aws: "rds-data|redshift-data execute-statement, athena start-query-execution",
});

export const drop = defineRule({
  id: "data/drop",
  summary: "DROP, TRUNCATE, and DELETE or UPDATE with no WHERE destroy data that git cannot bring back.",
  instead:
    "Name the rows in a WHERE, write a migration for review, or tell the user which database it is and let them approve it.",
  programs: anyOf(CLIENTS, FRAMEWORK_RUNNERS),
  suspects: CLIENTS.includes,
  remote: true,
  examples: {
    asks: [
      'psql -c "DROP TABLE users"',
      "mysql app -e 'select 1; truncate orders'",
      'sqlite3 app.db "DELETE FROM users"',
      'psql -c "UPDATE users SET admin = true WHERE 1=1"',
      "echo 'drop database app' | psql",
      'docker exec db psql -c "DROP SCHEMA public CASCADE"',
    ],
    passes: [
      "psql -c \"SELECT * FROM log WHERE action = 'DROP TABLE'\"",
      "mysql -e 'SELECT TRUNCATE(1.25, 1)'",
      'psql -c "DELETE FROM users WHERE id = 4"',
      "sqlite3 :memory: 'CREATE TABLE t(x); DROP TABLE t'",
      'grep -r "DROP TABLE" migrations',
    ],
  },
  check: (call, { workspace }) => {
    const client = phraseOf(call, CLIENTS);
    const wipe = client && sqlWipeOf(call, workspace);
    return wipe ? { verdict: "ask", reason: `\`${client.name}\` would run ${wipe}, which destroys data` } : "pass";
  },
});
