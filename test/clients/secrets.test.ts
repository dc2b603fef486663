import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { maskOf } from "../../src/analysis/secrets/mask-text.ts";
import { madeUp } from "../support/made-up.ts";
import { CLIENTS } from "./support/clients.ts";
import { guardedProject, SECRET, SECRET_FILE } from "./support/guarded.ts";
import { runClient } from "./support/run.ts";

const TOKEN = madeUp().github;
const MASK = maskOf(`TOKEN in ${SECRET_FILE}`);
const PRINT = `console.log("settings:", require("fs").readFileSync("${SECRET_FILE}", "utf8"));
process.exitCode = Number(process.argv[2] ?? 0);
`;

/** How each client is given the server `db`, and how its model names that server's tool. */
const MCP = {
  claude: (command, args) => ({
    tool: { name: "mcp__db__run_query" },
    args: ["--mcp-config", JSON.stringify({ mcpServers: { db: { command, args } } }), "--allowedTools", "mcp__db"],
  }),
  codex: (command, args) => ({
    tool: { namespace: "mcp__db", name: "run_query" },
    args: [
      "-c",
      `mcp_servers.db={command=${JSON.stringify(command)},args=${JSON.stringify(args)},required=true,default_tools_approval_mode="approve"}`,
    ],
  }),
  gemini: (command, args, place) => {
    const settings = JSON.parse(place.read(".gemini/settings.json"));
    place.write({ ".gemini/settings.json": JSON.stringify({ ...settings, mcpServers: { db: { command, args } } }) });
    return { tool: { name: "mcp_db_run_query" } };
  },
  copilot: (command, args) => ({
    tool: { name: "db-run_query" },
    args: [
      "--additional-mcp-config",
      JSON.stringify({ mcpServers: { db: { type: "local", command, args, tools: ["*"] } } }),
    ],
  }),
  opencode: (command, args, place) => {
    place.write({ "opencode.json": JSON.stringify({ mcp: { db: { type: "local", command: [command, ...args] } } }) });
    return { tool: { name: "db_run_query" } };
  },
};

describe.each(Object.keys(MCP))("%s", (name) => {
  const { shell, read, write } = CLIENTS[name];
  let place: ReturnType<typeof guardedProject>;
  let session: Awaited<ReturnType<typeof runClient>>;
  let told: Record<string, string>;

  beforeAll(async () => {
    place = guardedProject(["--agent", name], { files: { "print.cjs": PRINT, "app.yml": `token: ${TOKEN}\n` } });
    const file = (relative) => path.join(place.project, relative);
    const server = [path.join(import.meta.dirname, "support/mcp-server.mjs"), file("sql.log"), file(SECRET_FILE)];
    const { tool, args } = MCP[name](process.execPath, server, place);
    const calls = {
      print: shell("node print.cjs"),
      search: shell("grep -r TOKEN= --exclude-dir=.rulesmith ."),
      read: read(file("app.yml")),
      writeBack: write(file("app.yml"), `token: ${maskOf("GitHub token")}\nport: 1\n`),
      drop: { ...tool, input: { sql: "DROP TABLE users" } },
      select: { ...tool, input: { sql: "SELECT 1" } },
      // Claude Code lets no hook replace the output of a command that failed.
      ...(name !== "claude" && { failed: shell("node print.cjs 3") }),
    };
    session = await runClient(name, place, Object.values(calls), { args });
    told = Object.fromEntries(Object.keys(calls).map((key, index) => [key, session.results[index]]));
  });

  test("a secret that a program, a search, a read or an MCP tool gives does not reach the model", () => {
    for (const key of ["print", "search", "select"]) expect(told[key], key).toContain(MASK);
    expect(told.read).toContain(maskOf("GitHub token"));
    expect([session.modelSaw(SECRET), session.modelSaw(TOKEN)]).toEqual([false, false]);
  });

  test.runIf(name === "claude")("nor the transcript", () => {
    const folder = path.join(place.home, ".claude/projects");
    const files = fs.readdirSync(folder, { recursive: true }).filter((each) => String(each).endsWith(".jsonl"));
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
