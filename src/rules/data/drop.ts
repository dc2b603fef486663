import { findPhrase, isOn, wordsOf } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";
import { FRAMEWORK_RUNNERS, findFrameworkPhrase } from "./frameworks.ts";
import { inputOf } from "./input.ts";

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
  heroku: "pg:psql|psql",
  "fly flyctl": "postgres|pg connect",
  rails: "db|dbconsole",
  "manage.py django-admin": "dbshell",
  artisan: "db",
  aws: "rds-data|redshift-data execute-statement, athena start-query-execution",
});

/** Comments, strings and quoted names, in which a keyword is mere text. MySQL runs what stands in `/*! … `. */
const NOT_CODE = /--[^\n]*|\/\*(?!!)[\s\S]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`/g;
const WIPING =
  /(?:^|;|\$\w*\$|\/\*!\d*|\b(?:begin|then|loop|else|go)\b|^[\\.].*\n|\bexists\s*\([^;]{0,500}\))[ \t\0]*(drop(?=\s+[a-z\0])|truncate(?=\s+[^\s(]))/im;
const DROPS_COLUMN =
  /\balter\s+table\b[^;]{0,500}?\b(drop)\s+(?!constraint|default|not\s|index|key|primary|foreign|check|identity|expression)\w/i;

function wipingKeyword(sql: string): string | undefined {
  // One `ALTER` may span lines, and most of what it can drop holds no data.
  const code = sql.replace(NOT_CODE, (text) => (/^['"`]/.test(text) ? " x " : " "));
  const keyword = DROPS_COLUMN.exec(code) ?? WIPING.exec(code.replace(/\balter\s+table\b[^;]*/gi, ""));
  return keyword?.[1]?.toUpperCase();
}

/** With no database file, these work in memory. */
function isThrowaway(call: Call): boolean {
  if (!/^(?:sqlite3?|duckdb)$/.test(call.program) || /\battach\b|\.open\b/i.test(call.text + call.stdin)) return false;
  return (call.operands[0] ?? ":memory:") === ":memory:";
}

export const drop = defineRule({
  id: "data/drop",
  summary: "DROP and TRUNCATE destroy data that git cannot bring back.",
  instead: "Put it in a migration that the user can review, or tell them which database it is and let them approve it.",
  programs: anyOf(CLIENTS, FRAMEWORK_RUNNERS),
  remote: true,
  examples: {
    asks: [
      'psql -c "DROP TABLE users"',
      "mysql app -e 'select 1; truncate orders'",
      "echo 'drop database app' | psql",
      'docker exec db psql -c "DROP SCHEMA public CASCADE"',
    ],
    passes: [
      "psql -c \"SELECT * FROM log WHERE action = 'DROP TABLE'\"",
      "mysql -e 'SELECT TRUNCATE(1.25, 1)'",
      "sqlite3 :memory: 'CREATE TABLE t(x); DROP TABLE t'",
      'grep -r "DROP TABLE" migrations',
    ],
  },
  check: (call) => {
    const client = FRAMEWORK_RUNNERS.includes(call.program)
      ? findFrameworkPhrase(call, CLIENTS)
      : findPhrase(call, CLIENTS.get(call.program));
    if (!client || isOn(call, "--dry-run", "--dry_run", "-readonly") || isThrowaway(call)) return "pass";
    const texts = [...call.options.flatMap(({ value }) => value ?? []), ...wordsOf(call), ...inputOf(call)];
    const keyword = texts.map(wipingKeyword).find(Boolean);
    return keyword
      ? { verdict: "ask", reason: `\`${client.name}\` would run ${keyword}, which destroys data` }
      : "pass";
  },
});
