import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { maskOf } from "../../src/analysis/secrets/mask-text.ts";
import { findClient } from "../../src/clients/index.ts";
import { madeUp } from "../support/made-up.ts";
import { writeFiles } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { guardedProject, SECRET, SECRET_FILE } from "./support/guarded.ts";
import { runClient } from "./support/run.ts";

const TOKEN = madeUp().github;
const MASK = maskOf(`TOKEN in ${SECRET_FILE}`);
const PRINT = `console.log("settings:", require("fs").readFileSync("${SECRET_FILE}", "utf8"));
process.exitCode = Number(process.argv[2] ?? 0);
`;

/** Where each client keeps its transcripts. The others also record a result before any hook has seen it. */
const TRANSCRIPTS = {
  claude: ".claude/projects",
  gemini: ".gemini/tmp",
  pi: ".pi/agent/sessions",
  cline: ".cline/data/sessions",
};

const MASKING = Object.keys(CLIENTS).filter((name) => findClient(name).dialect.replaceOutput);

describe.each(MASKING)("%s", (name) => {
  const { shell, read, write, mcp } = CLIENTS[name];
  let place: ReturnType<typeof guardedProject>;
  let session: Awaited<ReturnType<typeof runClient>>;
  let told: Record<string, string>;

  beforeAll(async () => {
    place = guardedProject(["--agent", name], { files: { "print.cjs": PRINT, "app.yml": `token: ${TOKEN}\n` } });
    const file = (relative) => path.join(place.project, relative);
    const server = [path.join(import.meta.dirname, "support/mcp-server.mjs"), file("sql.log"), file(SECRET_FILE)];
    const db = { command: process.execPath, args: server };
    writeFiles(place.home, mcp.files?.(db) ?? {});
    const calls = {
      print: shell("node print.cjs"),
      search: shell("grep -r TOKEN= --exclude-dir=.rulesmith ."),
      read: read(file("app.yml")),
      writeBack: write(file("app.yml"), `token: ${maskOf("GitHub token")}\nport: 1\n`),
      drop: { ...mcp.tool, input: { sql: "DROP TABLE users" } },
      select: { ...mcp.tool, input: { sql: "SELECT 1" } },
      // Claude Code lets no hook replace the output of a command that failed.
      ...(name !== "claude" && { failed: shell("node print.cjs 3") }),
    };
    session = await runClient(name, place, Object.values(calls), { args: mcp.args?.(db) });
    told = Object.fromEntries(Object.keys(calls).map((key, index) => [key, session.results[index]]));
  });

  test("a secret that a program, a search, a read or an MCP tool gives does not reach the model", () => {
    for (const key of ["print", "search", "select"]) expect(told[key], key).toContain(MASK);
    expect(told.read).toContain(maskOf("GitHub token"));
    expect([session.modelSaw(SECRET), session.modelSaw(TOKEN)]).toEqual([false, false]);
  });

  test.runIf(name in TRANSCRIPTS)("nor the transcript", () => {
    const folder = path.join(place.home, TRANSCRIPTS[name]);
    const files = fs.readdirSync(folder, { recursive: true }).filter((each) => /\.jsonl?$/.test(String(each)));
    const text = files.map((each) => fs.readFileSync(path.join(folder, String(each)), "utf8")).join("");
    expect([text.includes(MASK), text.includes(SECRET), text.includes(TOKEN)]).toEqual([true, false, false]);
  });

  test("a mask is not written back", () => {
    expect(told.writeBack).toContain("(secrets/mask)");
    expect(place.read("app.yml")).toBe(`token: ${TOKEN}\n`);
  });

  test("DROP TABLE never reaches the MCP server, and the log shows the call", () => {
    expect(place.read("sql.log")).toBe("SELECT 1\n");
    expect(place.rulesmith(["log"]).stdout).toContain("db/run_query");
  });
});
