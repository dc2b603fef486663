import { splitLiterals } from "../../analysis/bash/nested/one-liners.ts";
import { textAt } from "../../analysis/file-text.ts";
import { isOn, wordsOf } from "../../analysis/phrase.ts";
import { wipeOf } from "../../analysis/sql/wipes.ts";
import type { Call } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { inputOf } from "./input.ts";

/** A client's own command to run a file: psql's `\i`, MySQL's `source`, SQLite's `.read`, SQL*Plus's `@`. */
const INCLUDES = /(?:^|[;\n])[ \t]*(?:(?:\\ir?|\\include|\\\.|source|\.read)[ \t]+|@)['"]?([^\s;'"]+)/gi;
const FILE_OPTIONS = ["--file", "--filename", "--queries-file", "-init", "-f", "-i"];

/** All the text that a call is handed: on its line, on its input, and in the files that it is told to run. */
function textsOf(call: Call, workspace: Workspace): string[] {
  const read = (file: string): string[] => (isKnown(file) ? [textAt(file, call, workspace) ?? ""] : []);
  const typed = [...call.options.flatMap(({ value }) => value ?? []), ...wordsOf(call), ...inputOf(call)];
  const named = [
    ...call.values(...FILE_OPTIONS),
    ...call.args.filter((_, index) => FILE_OPTIONS.includes(call.args[index - 1] ?? "")),
    ...typed.flatMap((text) => [...text.matchAll(INCLUDES)].flatMap(([, file]) => file ?? [])),
  ];
  // As in `psql -c "$(cat wipe.sql)"`.
  const substituted = [...call.inputs, ...call.variableInputs]
    .filter(({ program, remote }) => program === "cat" && !remote && !call.args.every(isKnown))
    .flatMap(({ files }) => files.map(({ path }) => path));
  const local = call.remote ? [] : named.map((file) => resolvePath(call.cwd, file));
  return [...typed, ...unique([...local, ...substituted, ...call.stdinFiles]).flatMap(read)];
}

/** With no database file, these work in memory. */
function isInMemory(call: Call, texts: string[]): boolean {
  if (!/^(?:sqlite3?|duckdb)$/.test(call.program) || texts.some((text) => /\battach\b|\.open\b/i.test(text)))
    return false;
  return (call.operands[0] ?? ":memory:") === ":memory:";
}

/** How the SQL that a client is handed would destroy data. */
export function sqlWipeOf(call: Call, workspace: Workspace): string | undefined {
  if (isOn(call, "--dry-run", "--dry_run", "-readonly")) return undefined;
  const texts = textsOf(call, workspace);
  const dialect = /^(?:my|maria|dolt|pscale|bq|clickhouse|wp)/.test(call.program) ? "mysql" : "standard";
  // psql runs each of several `-c` in turn, so a later one may roll an earlier one back.
  const commands = call.values("--command");
  const scripts = [commands.join("\n;"), ...texts.filter((text) => !commands.includes(text))];
  return isInMemory(call, texts) ? undefined : scripts.map((sql) => wipeOf(sql, dialect)).find(Boolean);
}

const WIPING_CODE = [
  // A framework's own command, called from its console.
  /(?:Artisan::call|call_command|Rake::Task)\s*[([]\s*['"](?:migrate:(?:fresh|refresh|reset)|db:(?:wipe|drop|reset|purge|truncate_all)|flush|reset_db)\b/,
  /\bcall_command as (\w+)\b.*?\b\1\(\s*['"](?:flush|reset_db)\b/s,
  // A whole model or table, with nothing between it and the method that narrows it.
  /(?<![\w.])[A-Z]\w*(?:\.(?:all|unscoped))?\.(?:delete_all|destroy_all|update_all)\b/,
  /\.objects(?:\.all\(\))?\.(?:delete|update)\(|\.query(?:\(\w+\))?\.delete\(/,
  /(?:\b[A-Z]\w*::|(?:::query\(\)|::table\([^()]*\))->)truncate\(|(?:::query\(\)|::table\([^()]*\))->(?:delete|forceDelete|update)\(/,
  /\bSchema::drop\w*|\.(?:drop_all|drop_table|truncate_tables)\b|\.connection\.truncate\b/,
];
const RAW_SQL =
  /\b(?:execute|exec_query|statement|unprepared|DB::(?:delete|update))[( ]\s*(?:text\()?(["'])(.*?)\1(?!\s*[+.%])/gs;

/** The part of the code handed to a framework's console that would wipe a table or a database. */
export function consoleWipeOf(call: Call, workspace: Workspace): string | undefined {
  const code = textsOf(call, workspace).join("\n");
  const found = WIPING_CODE.map((pattern) => pattern.exec(code)?.[0]).find(Boolean);
  return (
    found?.match(/[\w:]+(?=\W*$)/)?.[0] ??
    [...code.matchAll(RAW_SQL)].map(([, , sql = ""]) => wipeOf(sql)).find(Boolean)
  );
}

/** A driver's method with the string that it is given, unless more is joined on, which may be the `WHERE`. */
const DRIVER_CALL =
  /\.(?:exec(?:ute(?:script)?)?|query|run|\$executeRaw(?:Unsafe)?)\(?\s*(?:text\()?[rf]?#(\d+)#(?!\s*[+%#f])/g;
const WIPING_METHOD =
  /\.(drop_all|dropDatabase|drop_database|flushall|flushdb)\(|\.(deleteMany|delete_many)\((?:\{ *\})?\)/;
/** What is filled in after the table or the last value may be the `WHERE`. */
const OPEN_ENDED = /^\s*(?:delete from \S+|update .*[^=\s])\s+\0\s*$/is;
const THROWAWAY_DATABASE =
  /:memory:|sqlite:\/\/["']|duckdb\.(?:connect\(\)|execute|query)|\btempfile\b|mkdtemp|tmpdir|\/tmp\/|pglite/i;

/** What an inline script would have a database driver wipe. Code inside its strings is only text. */
export function inlineWipeOf(code: string): string | undefined {
  if (THROWAWAY_DATABASE.test(code)) return undefined;
  const { skeleton, literals } = splitLiterals(code.replace(/^[ \t]*(?:#|\/\/).*/gm, ""));
  const sql = [...skeleton.matchAll(DRIVER_CALL)]
    .map(([, index]) => literals[Number(index)] ?? "")
    .filter((each) => !OPEN_ENDED.test(each));
  return WIPING_METHOD.exec(skeleton)?.slice(1).find(Boolean) ?? wipeOf(sql.join("\n;"));
}
