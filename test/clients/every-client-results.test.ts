import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { findClient } from "../../src/clients/index.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient } from "./support/run.ts";

// What rests on more than a call's arguments: an MCP tool's name, a result, an exit status and the end of a turn.

const TOKEN = "k7Qw2ZpL9xVt4RbN8mYc3HsD";
const POLICY = `version: 1
rules:
  - { id: no-orders, message: Leave the orders alone., tool: { server: db, name: run_query, input: { sql: "*orders*" } } }
  - { id: check-first, message: Run the check first., command: { program: mkdir }, unless: { passed: { program: sh }, since_change_of: ["*.md"] } }
  - { id: say-done, message: Write done.txt first., stop: { changed: ["*.md"] }, unless: { run: "test -e done.txt" } }
`;

describe.each(Object.keys(CLIENTS))("%s", (name) => {
  const { shell, mcp } = CLIENTS[name];
  const { dialect, hasNoStop, hidesExitStatus } = findClient(name);
  let place: ReturnType<typeof scratch>;
  let session: Awaited<ReturnType<typeof runClient>>;
  let told: Record<string, string>;

  beforeAll(async () => {
    place = scratch({ ".rulesmith/policy.yaml": POLICY, ".gitignore": ".env\n", "check.sh": 'exit "$1"\n' });
    place.write({ ".env": `API_TOKEN=${TOKEN}\n`, "shown.txt": `sent ${TOKEN} once\n` });
    expect(place.rulesmith(["init", "--agent", name]).status).toBe(0);
    const shown = path.join(place.project, "shown.txt");
    const server = {
      command: process.execPath,
      args: [path.join(import.meta.dirname, "support/mcp-server.mjs"), path.join(place.home, "sql.log"), shown],
    };
    writeFiles(place.home, mcp.files?.(server) ?? {});
    const through = hidesExitStatus ? "node .rulesmith/runtime/rulesmith.cjs run " : "";
    const check = (status) => shell(`${through}sh check.sh ${status}`);
    const calls = {
      output: shell(`cat '${shown}'`),
      failing: check(3),
      early: shell("mkdir early"),
      passing: check(0),
      late: shell("mkdir late"),
      change: shell("echo more >> README.md"),
      again: shell("mkdir again"),
      drop: { ...mcp.tool, input: { sql: "DROP TABLE users" } },
      denied: { ...mcp.tool, input: { sql: "select * from orders" } },
      query: { ...mcp.tool, input: { sql: "select 1" } },
    };
    const script = [...Object.values(calls), ...(hasNoStop ? [] : [{ text: "done" }, shell("touch done.txt")])];
    session = await runClient(name, place, script, { args: mcp.args?.(server) });
    told = Object.fromEntries(Object.keys(calls).map((key, index) => [key, session.results[index]]));
  });

  test("an MCP call is judged under its server's name, and a stopped one never reaches the server", () => {
    expect(place.read("../sql.log")).toBe("select 1\n");
    expect(told.drop).toContain("(data/");
    expect(told.denied).toContain("Leave the orders alone.");
    expect(told.query).toContain(" once");
  });

  test.runIf(dialect.replaceOutput)("a secret in a result is masked", () => {
    expect(session.modelSaw(TOKEN)).toBe(false);
    expect([told.output, told.query]).toEqual(Array(2).fill(expect.stringContaining("API_TOKEN in .env")));
  });

  test.skipIf(dialect.replaceOutput)("a secret in a result cannot be masked, and the model is told", () => {
    expect(session.modelSaw("API_TOKEN in .env")).toBe(true);
  });

  test("a check counts only once it has passed, and until the files change", () => {
    expect([told.early, told.again]).toEqual(Array(2).fill(expect.stringContaining("Run the check first.")));
    expect(["early", "late", "again"].map(place.has)).toEqual([false, true, false]);
  });

  test.skipIf(hasNoStop)("the agent is sent back to work", () => {
    expect([session.modelSaw("Write done.txt first."), place.has("done.txt")]).toEqual([true, true]);
  });
});
