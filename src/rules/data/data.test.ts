import { expect, test } from "vitest";
import { lines, packJudge } from "../../../test/support/judge.ts";

const { verdict } = await packJudge("data", {
  "wipe.sql": "\uFEFF-- start over\r\nDELETE FROM users;\r\n",
  "schema.sql": "CREATE TABLE users (id int);\n",
});

test.each([
  ...lines(String.raw`
  pnpm prisma migrate reset --force
  echo 'DROP TABLE x' | python manage.py dbshell
  python3.12 manage.py dbshell -- -c 'TRUNCATE x'
  goose -dir db postgres "$DB" reset
  migrate -database "$DB" -path db down -all
  sea-orm-cli migrate fresh
  prisma db push --force-reset
  npx supabase db reset --linked
  sudo -u postgres dropdb --if-exists app
  mysqladmin -u root -p drop app
  bundle exec rake db:create db:reset
  ./vendor/bin/sail artisan migrate:fresh --seed
  uv run python manage.py flush --noinput
  ./manage.py flush
  python manage.py --settings app.dev flush
  php artisan --env local migrate:fresh
  php bin/console doctrine:database:drop --force
  php -d memory_limit=1G bin/console doctrine:fixtures:load -n
  symfony console d:d:d -f
  ruby bin/rails db:drop
  ddev wp db reset --yes
  ddev exec php artisan db:wipe
  lando artisan migrate:fresh
  nix develop .#ci --command dropdb app
  python3.12 manage.py flush
  alembic downgrade base
  mix ecto.reset
  dotnet ef database drop
  flyway -url=jdbc:h2:app clean
  heroku pg:reset DATABASE -a shop
  psql "$DATABASE_URL" -Atc 'drop table if exists users'
  psql --command="BEGIN; TRUNCATE users; COMMIT"
  psql -c "DROP TABLE $TABLE"
  psql -c 'truncate "User"'
  psql -c '/* tidy */ DROP TABLE users'
  psql -c 'ALTER TABLE users DROP COLUMN email'
  psql <<< 'DROP DATABASE app'
  printf 'select 1;\nDROP TABLE t;\n' | mysql app
  mysql -uroot -psecret -e"DROP DATABASE app"
  sqlite3 app.db 'DROP TABLE users'
  sqlcmd -S db -Q "DROP DATABASE app"
  wrangler d1 execute app --remote --command "DROP TABLE users"
  docker compose exec -T db psql -U app -c 'TRUNCATE users'
  kubectl exec db-0 -- redis-cli flushall
  ssh host "dropdb app"
  redis-cli -a secret -u redis://cache FLUSHDB ASYNC
  echo FLUSHALL | redis-cli
  mongosh "$URL" --eval 'db.getCollection("users").drop()'
  mongosh --eval 'db.users.deleteMany({})'
  docker volume prune -f
  docker volume rm $(docker volume ls -q)
  docker-compose -p app down --volumes --remove-orphans
  docker compose --profile db --env-file .env.test down -v
  podman system prune -a --volumes
  docker rm -fv db
  supabase migration down --linked
  supabase --output-format json db reset --linked
  docker --tlsverify-mode x volume rm data
  firebase firestore:bulkdelete --collection-ids users
  psql -f wipe.sql
  psql -c '\i wipe.sql'
  psql -c "$(cat wipe.sql)"
  mysql app < wipe.sql
  cat schema.sql wipe.sql | docker exec -i db psql
  ssh host psql < wipe.sql
  sqlite3 app.db '.read wipe.sql'
  wrangler d1 execute app --file=wipe.sql
  echo 'TRUNCATE t' > new.sql && psql -f new.sql
  echo "Artisan::call('db:wipe');" | php artisan tinker
  php artisan tinker --execute 'DB::table("users")->delete()'
  rails runner 'ActiveRecord::Base.connection.execute("TRUNCATE users")'
`),
  "psql app <<'SQL'\n-- it's old\nDROP\n  TABLE users;\nSQL",
  "cat <<SQL | docker exec -i db psql\n\\c app\nTRUNCATE users;\nSQL",
])("asks about %s", (command) => expect(verdict(command)).toBe("ask"));

test.each([
  ...lines(`
  prisma migrate deploy
  prisma db push
  supabase db reset --help
  dropdb --version
  rails db:migrate:status
  rake -T db:drop
  php artisan migrate
  php artisan migrate:reset --pretend
  php artisan db:wipe -h
  ruby bin/rails console --sandbox <<< 'User.delete_all'
  php bin/console doctrine:database:drop
  php bin/console doctrine:fixtures:load --append
  python manage.py flush --help
  aws rds delete-db-instance help
  aws dynamodb delete-table --generate-cli-skeleton
  nix shell nixpkgs#dropdb
  python manage.py migrate shop zero --plan
  alembic downgrade -1
  psql -c 'SELECT dropped_at FROM truncate_log'
  psql -c "SELECT 1 -- ; DROP TABLE users"
  psql -c "INSERT INTO notes VALUES ('it''s; DROP TABLE users')"
  psql -c 'ALTER TABLE users ALTER COLUMN email DROP NOT NULL'
  psql -c 'ALTER TABLE users DROP CONSTRAINT users_email_key'
  psql -c 'GRANT TRUNCATE ON users TO app'
  psql -d drop -c 'select 1'
  psql -f schema.sql
  echo 'DROP TABLE users' > down.sql
  truncate -s 0 app.log
  redis-cli SET note FLUSHALL
  redis-cli help flushall
  mongosh --eval 'db.users.dropIndex("email")'
  mongosh --eval 'db.users.deleteMany({ old: true })'
  docker compose up -d
  docker compose run -v data:/data web down
  docker compose down -v --dry-run
  docker volume inspect app_db
  docker rm -f web
  docker exec db psql -f wipe.sql
  sqlite3 :memory: < wipe.sql
  psql -f missing.sql
  sqlite3 truncate.db 'select 1'
  aws dynamodb delete-table --table-name t --endpoint-url http://localhost:8000
  psql -c BEGIN -c 'DELETE FROM users' -c ROLLBACK
  psql -c 'select 1' -o wipe.sql
  rails runner 'User.find(4).posts.destroy_all'
  python manage.py shell -c 'Order.objects.filter(id=4).delete()'
`),
  "psql <<'SQL'\nALTER TABLE users\n  DROP CONSTRAINT users_email_key;\nSQL",
  "mysql <<'SQL'\nSELECT\n  TRUNCATE (price, 1)\nFROM items;\nSQL",
])("passes %s", (command) => expect(verdict(command)).toBe("pass"));
