import { findPhrase, isDryRun, type Phrase, wordsOf } from "../../analysis/phrase.ts";
import type { CallWords } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";
import { usesEmulator } from "../cloud/emulator.ts";
import { commandLineOf, FRAMEWORK_RUNNERS } from "./frameworks.ts";

const WIPES = byName({
  prisma: "migrate reset, db push --force-reset|--accept-data-loss",
  supabase: "db reset, migration down --linked|--db-url",
  "wp wp-cli.phar": "db reset|drop|clean, site empty",
  dropdb: "*",
  pg_restore: "--clean --dbname",
  "mysqladmin mariadb-admin": "drop",
  mongorestore: "--drop",
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": "schema:drop",
  "sequelize sequelize-cli": "db:drop|db:migrate:undo:all",
  "mikro-orm": "schema:drop|schema:fresh --run, migration:fresh",
  knex: "migrate:rollback --all",
  "drizzle-kit": "push --force",
  "artisan sail":
    "migrate:fresh|migrate:refresh|migrate:reset|db:wipe, artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe",
  "manage.py django-admin django": "flush|reset_db|reset_schema, migrate * zero",
  console: "doctrine:database:drop|doctrine:schema:drop|d:d:d --force|-f, doctrine:fixtures:load",
  symfony: "console doctrine:database:drop|doctrine:schema:drop|d:d:d --force|-f, console doctrine:fixtures:load",
  alembic: "downgrade base",
  flask: "db downgrade base",
  flyway: "clean",
  liquibase: "drop-all|dropAll",
  "diesel sqlx": "database|db reset|drop",
  dbmate: "drop",
  migrate: "drop, down -all",
  goose: "reset, * * reset",
  "sea-orm-cli": "migrate fresh|refresh|reset",
  atlas: "schema clean, clusters delete",
  dotnet: "ef database drop",
  "dotnet-ef": "database drop",
  heroku: "pg:reset",
  turso: "db destroy",
  pscale: "database delete",
  "neon neonctl": "databases|projects delete",
  wrangler: "d1 delete",
  "firebase firebase-tools":
    "firestore:delete --all-collections|--recursive|-r, firestore:databases:delete|firestore:bulkdelete, database:remove /",
  aws: "rds delete-db-instance|delete-db-cluster, dynamodb delete-table",
  gcloud: "sql|spanner instances|databases delete, firestore databases delete",
  az: "sql|postgres|mysql db|server|flexible-server delete",
  bq: "rm",
});
/** These take several tasks, in any order. */
const WIPING_TASKS = byName({
  "rails rake": /^db:(?:drop|reset|purge|truncate_all|migrate:reset|schema:load|seed:replant)(?::\w+)?$/,
  mix: /^ecto\.(?:drop|reset),?$/,
  "mvn mvnw gradle gradlew": /^(?:flyway:clean|flywayClean|liquibase:dropAll)$/,
});

const KEEPS_DATA = ["--pretend", "--sql", "--dump-sql", "--plan", "--tasks", "--append", "--generate-cli-skeleton"];

function wipeOf(call: CallWords): Phrase | undefined {
  const task = wordsOf(call).find((word) => WIPING_TASKS.get(call.program)?.test(word));
  return task ? { name: `${call.program} ${task}`, rest: [] } : findPhrase(call, WIPES.get(call.program));
}

export const reset = defineRule({
  id: "data/reset",
  summary: "Resetting or dropping a database destroys data that git cannot bring back.",
  instead: "Migrate forward if that will do. Otherwise tell the user which database it is, and let them approve it.",
  programs: anyOf(WIPES, WIPING_TASKS, FRAMEWORK_RUNNERS),
  suspects: anyOf(WIPES, WIPING_TASKS).includes,
  remote: true,
  examples: {
    asks: [
      "npx prisma migrate reset",
      "supabase db reset",
      "dropdb app",
      "bin/rails db:drop db:create",
      "php artisan migrate:fresh",
    ],
    passes: ["prisma migrate dev", "supabase db diff", "bin/rails db:migrate", "python manage.py sqlflush"],
  },
  check: (call) => {
    const line = commandLineOf(call);
    const wipe = line && wipeOf(line);
    if (!wipe || wipe.rest[0] === "help" || isDryRun(line) || usesEmulator(call) || line.has(...KEEPS_DATA))
      return "pass";
    return { verdict: "ask", reason: `\`${wipe.name}\` would wipe a database` };
  },
});
