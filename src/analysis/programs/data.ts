import { byName } from "../../lib/table.ts";
import type { Program } from "./program.ts";
import { COMPOSE_OPTIONS } from "./tools.ts";

const tool = (options = ""): Program => ({ options, subcommands: {} });

const MYSQL_CONNECTION = "-h|--host= -P|--port= -u|--user= -p|--password=? -S|--socket= -D|--database=";
const POSTGRES_CONNECTION = "-h|--host= -p|--port= -U|--username= -d|--dbname=";

export const DATA_PROGRAMS = byName<Program>({
  "psql pgcli": {
    options: `${POSTGRES_CONNECTION} -c|--command= -f|--file= -o|--output= -v|--set|--variable= -F= -P= -L= -R= -T=`,
  },
  "dropdb pg_restore": { options: `${POSTGRES_CONNECTION} -c|--clean -V|--version -l|--list -f|--file=` },
  "mysql mariadb mycli": { options: `${MYSQL_CONNECTION} -e|--execute= --init-command=` },
  "mysqladmin mariadb-admin": tool(MYSQL_CONNECTION),
  "sqlite3 sqlite duckdb": {
    options: "-cmd= -c= -s= -init= -separator= -newline= -nullvalue= -vfs= -readonly",
    singleDash: true,
  },
  sqlcmd: { options: "-Q|--query= -q|--initial-query= -S= -U= -P= -d= -i= -o=" },
  "redis-cli valkey-cli keydb-cli": {
    options:
      "-h= -p= -s= -a|--pass= -u= -n= -r= -i= -d= -t= --user= --cacert= --cert= --key= --sni= --pattern= --cluster=",
    stopsAtOperand: true,
  },
  "mongosh mongo": {
    options: "--eval= -f|--file= --host= --port= -u|--username= -p|--password= --authenticationDatabase=",
  },
  mongorestore: { options: "-h|--host= -d|--db= -u|--username= -p|--password=" },
  "docker podman nerdctl": { subcommands: { compose: { options: `${COMPOSE_OPTIONS} -v|--volumes` } } },
  prisma: tool("--schema= --config= --url= --file= --name="),
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": tool("-d|--dataSource="),
  "sequelize sequelize-cli knex": tool("--env= --config= --url= --knexfile="),
  alembic: tool("-c|--config= -n|--name= -x="),
  "dbmate diesel sqlx atlas": tool("-u|--url= -e|--env= -D|--database-url= -d|--migrations-dir="),
  migrate: { ...tool("-path= -source= -database="), singleDash: true },
  goose: { ...tool("-dir= -table= -env="), singleDash: true },
  bq: tool("--project_id= --location= --dataset_id= --format= --dry_run"),
});
