import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { CLIENTS } from "./index.ts";
import { Payload, PayloadError } from "./protocol/payload.ts";

const dialectOf = (agent) => CLIENTS.find(({ name }) => name === agent).dialect;
const callOf = (payload, env = {}) => ({ payload: new Payload({ cwd: "/p", ...payload }), env, cwd: "/started" });
const payloadOf = (agent, tool, input) =>
  ({
    copilot: { toolName: tool, toolArgs: input },
    opencode: { input: { tool }, output: { args: input } },
    kilo: { input: { tool }, output: { args: input } },
  })[agent] ?? { tool_name: tool, tool_input: input };
const actionsOf = (agent, tool, input) =>
  dialectOf(agent).toolCall(callOf(payloadOf(agent, tool, input), { HOME: "/home" }), false).actions;

const run = (cwd = "/p") => ({ kind: "run", shell: "bash", command: "ls", cwd });
const read = (path, glob) => ({ kind: "read", path, glob });
const change = (edit) => ({ kind: "change", path: "/p/a", edit });
const written = change({ kind: "write", content: "x\n" });
const replaced = (all) => change({ kind: "replace", replacements: [{ from: "1", to: "2", all }] });
const PATCH = "*** Begin Patch\n*** Add File: a\n+x\n*** End Patch\n";

const CALLS = [
  ["claude", "Bash", { command: "ls" }, [run()]],
  ["claude", "Monitor", { command: "ls" }, [run()]],
  ["claude", "PowerShell", { command: "ls" }, [{ ...run(), shell: "powershell" }]],
  ["claude", "Read", { file_path: "~/a" }, [read("/home/a")]],
  ["claude", "Write", { file_path: "b/../a", content: "x\n" }, [written]],
  ["claude", "Edit", { file_path: "/p/a", old_string: "1", new_string: "2", replace_all: true }, [replaced(true)]],
  ["claude", "MultiEdit", { file_path: "a", edits: [{ old_string: "1", new_string: "2" }] }, [replaced(false)]],
  [
    "claude",
    "NotebookEdit",
    { notebook_path: "a", cell_id: "c", new_source: "x", edit_mode: "insert" },
    [change({ kind: "cell", cellId: "c", source: "x", mode: "insert" })],
  ],
  ["codex", "Bash", { command: "ls" }, [run()]],
  ["codex", "apply_patch", { command: PATCH }, [written]],
  ["gemini", "run_shell_command", { command: "ls", dir_path: "web" }, [run("/p/web")]],
  ["gemini", "read_file", { file_path: "a" }, [read("/p/a")]],
  ["gemini", "read_many_files", { include: ["a", "**/.env"] }, [read("/p/a"), read("/p", "**/.env")]],
  ["gemini", "write_file", { file_path: "a", content: "x\n" }, [written]],
  ["gemini", "replace", { file_path: "a", old_string: "1", new_string: "2", allow_multiple: true }, [replaced(true)]],
  ["copilot", "bash", { command: "ls" }, [run()]],
  ["copilot", "bash", '{"command":"ls"}', [run()]],
  ["copilot", "view", { path: "a" }, [read("/p/a")]],
  ["copilot", "create", { path: "a", file_text: "x\n" }, [written]],
  ["copilot", "edit", { path: "a", old_str: "1", new_str: "2" }, [replaced()]],
  ["copilot", "apply_patch", PATCH, [written]],
  ["copilot", "Edit", PATCH, [written]],
  ["opencode", "bash", { command: "ls", workdir: "/w" }, [run("/w")]],
  ["opencode", "read", { filePath: "a" }, [read("/p/a")]],
  ["opencode", "write", { filePath: "a", content: "x\n" }, [written]],
  ["opencode", "edit", { filePath: "a", oldString: "1", newString: "2", replaceAll: true }, [replaced(true)]],
  ["opencode", "apply_patch", { patchText: PATCH }, [written]],
  ["kilo", "bash", { command: "ls", workdir: "/w" }, [run("/w")]],
  ["kilo", "background_process", { action: "start", command: "ls", workdir: "/w" }, [run("/w")]],
  ["qwen", "run_shell_command", { command: "ls", directory: "/w" }, [run("/w")]],
  ["qwen", "monitor", { command: "ls" }, [run()]],
  ["qwen", "edit", { file_path: "a", old_string: "1", new_string: "2", replace_all: true }, [replaced(true)]],
  ["pi", "powershell", { command: "ls" }, [{ ...run(), shell: "powershell" }]],
  ["pi", "read", { path: "@a" }, [read("/p/a")]],
  ["pi", "write", { path: "file:///p/%61", content: "x\n" }, [written]],
  ["pi", "edit", { path: "a", edits: [{ oldText: "1", newText: "2" }] }, [replaced()]],
  ["cline", "run_commands", { commands: ["ls", { command: "ls" }] }, [run(), run()]],
  ["cline", "run_commands", { command: "ls", args: ["a b"] }, [{ ...run(), command: "ls 'a b'" }]],
  ["cline", "run_commands", { cmd: "ls" }, [run()]],
  ["cline", "run_commands", { input: "ls" }, [run()]],
  [
    "cline",
    "read_files",
    { files: [{ path: "a" }, { file_path: "b" }, "c"] },
    ["a", "b", "c"].map((name) => read(`/p/${name}`)),
  ],
  ["cline", "read_files", { file_paths: "a" }, [read("/p/a")]],
  ["cline", "editor", { path: "a", old_text: null, new_text: "x\n" }, [written]],
  ["cline", "editor", { path: "a", new_text: "x", insert_line: 1 }, [change({ kind: "append", content: "x" })]],
  ["cline", "apply_patch", { input: PATCH }, [written]],
  ["droid", "Edit", { file_path: "a", old_str: "1", new_str: "2", change_all: true }, [replaced(true)]],
  ["droid", "ApplyPatch", { input: PATCH }, [written]],
  ["cursor", "Shell", { command: "ls", cwd: "" }, [run()]],
  ["cursor", "Shell", { command: "ls", working_directory: "/w" }, [run("/w")]],
  ["cursor", "Read", { file_path: "a" }, [read("/p/a")]],
  ["cursor", "Write", { file_path: "a", content: "x\n" }, [written]],
  ["cursor", "Write", { path: "a", contents: "x\n" }, [written]],
  ["cursor", "StrReplace", { path: "a", old_string: "1", new_string: "2" }, [replaced(false)]],
  ["cursor", "Delete", { file_path: "a" }, [change({ kind: "delete" })]],
  ["cursor", "ApplyPatch", PATCH, [written]],
];

describe("tool calls", () => {
  test.each(CALLS)("%s %s %j", (agent, tool, input, actions) => {
    expect(actionsOf(agent, tool, input)).toEqual(actions);
  });

  test.each(CALLS)("%s %s is never passed when its arguments make no sense", (agent, tool, input) => {
    const numbers = Object.fromEntries(Object.keys(input).map((key) => [key, 5]));
    for (const bad of [undefined, [], "text", {}, numbers])
      expect(() => actionsOf(agent, tool, bad)).toThrow(PayloadError);
  });

  test.each([
    ["claude", "Grep", { path: "web", glob: "*.{a,b} c,d", output_mode: "content" }, ["*.{a,b}", "c", "d"]],
    ["gemini", "grep_search", { dir_path: "web", include_pattern: ".env" }, [".env"]],
    ["copilot", "rg", { paths: ["web"], glob: ".env" }, [".env"]],
    ["opencode", "grep", { path: "web", include: ".env" }, [".env"]],
  ])("%s %s reads a folder, narrowed by its globs", (agent, tool, input, globs) => {
    expect(actionsOf(agent, tool, input)).toEqual(globs.map((glob) => read("/p/web", glob)));
    expect(actionsOf(agent, tool, { pattern: "x", output_mode: "content" })).toMatchObject([
      { kind: "read", path: "/p" },
    ]);
  });

  test.each([
    ["claude", "Grep", { path: ".env" }],
    ["claude", "Grep", { path: ".env", output_mode: "count" }],
    ["copilot", "grep", { path: ".env", output_mode: "count" }],
    ["gemini", "grep_search", { include_pattern: ".env", names_only: true }],
  ])("%s %s %j shows no content", (agent, tool, input) => {
    expect(actionsOf(agent, tool, { pattern: "x", ...input })).toEqual([]);
  });

  test.each([
    ["claude", "mcp__my_db__run_query", "my_db", "run_query"],
    ["codex", "mcp__db__run_query", "db", "run_query"],
    ["gemini", "mcp_db_run_query", "db", "run_query"],
    ["copilot", "github-mcp-server-run_query", "github-mcp-server", "run_query"],
    ["copilot", "db-run-query", "db", "run-query"],
    ["opencode", "db_run_query", "db", "run_query"],
    ["qwen", "mcp__db__run_query", "db", "run_query"],
    ["cline", "db__run_query", "db", "run_query"],
    ["droid", "db___run_query", "db", "run_query"],
    ["cursor", "MCP:run_query", "mcp", "run_query"],
  ])("%s %s is a tool of an MCP server", (agent, tool, server, name) => {
    expect(actionsOf(agent, tool, { sql: "x" })).toEqual([
      { kind: "tool", cwd: "/p", server, name, input: { sql: "x" } },
    ]);
  });

  test.each(CLIENTS.map(({ name }) => name))("any other tool of %s is an action, whatever its arguments", (agent) => {
    expect(actionsOf(agent, "constructor", 5)).toEqual([{ kind: "tool", cwd: "/p", name: "constructor", input: {} }]);
  });
});

test("Gemini's paths are read as Gemini reads them", () => {
  const { project } = scratch({ "src/locked/keep.txt": "1", "@types/a.ts": "" });
  const pathOf = (tool_name, file_path) => {
    const tool_input = { file_path, content: "", old_string: "1", new_string: "2" };
    const { actions } = dialectOf("gemini").toolCall(callOf({ cwd: project, tool_name, tool_input }), false);
    return actions.map(({ path }) => path.slice(project.length + 1)).join();
  };
  for (const file of [
    "@src/locked/b.txt",
    "@/src/locked/b.txt",
    "src/%6Cocked/b.txt",
    `file://${project}/src/locked/b.txt`,
  ])
    expect(pathOf("write_file", file)).toBe("src/locked/b.txt");
  expect([pathOf("write_file", "@types/b.ts"), pathOf("write_file", "100%.txt")]).toEqual(["@types/b.ts", "100%.txt"]);
  expect([pathOf("replace", "keep.txt"), pathOf("write_file", "keep.txt")]).toEqual([
    "src/locked/keep.txt",
    "keep.txt",
  ]);
});

describe("how a command ended", () => {
  const command = { command: "ls" };
  const claude = (fields) => ["claude", { ...payloadOf("claude", "Bash", command), ...fields }];
  const gemini = (llmContent) => [
    "gemini",
    { ...payloadOf("gemini", "run_shell_command", command), tool_response: { llmContent } },
  ];
  const copilot = (textResultForLlm) => [
    "copilot",
    { ...payloadOf("copilot", "bash", command), toolResult: { textResultForLlm } },
  ];
  test.each([
    [...claude({ tool_response: { stdout: "" } }), 0],
    [...claude({ tool_response: { stdout: "", exitMeaning: "No matches found" } }), 1],
    [...claude({ tool_response: { stdout: "", interrupted: true } }), undefined],
    [...claude({ tool_response: { backgroundTaskId: "b1" } }), "background"],
    [...claude({ hook_event_name: "PostToolUseFailure", error: "Exit code 3\noops" }), 3],
    ["codex", { ...payloadOf("codex", "Bash", command), tool_response: "hi" }, undefined],
    [...gemini("<untrusted_context>\nOutput: Exit Code: 1\nProcess Group PGID: 7\n</untrusted_context>"), 0],
    [...gemini("Output: x\nExit Code: 3\nProcess Group PGID: 7"), 3],
    [...gemini("Output: x\nSignal: 9\nProcess Group PGID: 7"), undefined],
    [...gemini("Command moved to background (PID: 7). Output hidden."), "background"],
    [...copilot("<shellId: 0 completed with exit code 0>\n<shellId: 0 completed with exit code 3>"), 3],
    ["opencode", { input: { tool: "bash", args: command }, output: { output: "", metadata: { exit: 3 } } }, 3],
  ])("%s %j", (agent, payload, expected) => {
    const { result } = dialectOf(agent).toolCall(callOf(payload), true);
    expect(result.background ? "background" : result.exitCode).toBe(expected);
  });
});

describe("after a write", () => {
  const editOf = (agent, payload) => dialectOf(agent).toolCall(callOf(payload), true).actions[0]?.edit;
  const edit = { tool_name: "Edit", tool_input: { file_path: "a", old_string: "1", new_string: "$&2" } };

  test("the client's original text is used", () => {
    expect(editOf("claude", { ...edit, tool_response: { originalFile: "1 1" } })).toEqual({
      kind: "done",
      before: "1 1",
      after: "$&2 1",
    });
    const created = {
      ...payloadOf("claude", "Write", { file_path: "a", content: "x" }),
      tool_response: { type: "create" },
    };
    expect(editOf("claude", created)).toEqual({ kind: "done", before: "", after: "x" });
    const tool_response = { returnDisplay: { originalContent: "1", newContent: "2" } };
    const gemini = { ...payloadOf("gemini", "write_file", { file_path: "a", content: "2" }), tool_response };
    expect(editOf("gemini", gemini)).toEqual({ kind: "done", before: "1", after: "2" });
  });

  test("without it the edit stays as sent, and a path alone is enough", () => {
    expect(editOf("claude", edit).kind).toBe("replace");
    expect(editOf("claude", { tool_name: "Edit", tool_input: { file_path: "a" } })).toEqual({ kind: "done" });
  });

  test("an edit that failed wrote nothing", () => {
    expect(editOf("claude", { ...edit, hook_event_name: "PostToolUseFailure" })).toBeUndefined();
  });
});

test.each([
  ["claude", { CLAUDE_PROJECT_DIR: "/started" }],
  ["codex", {}],
  ["gemini", { GEMINI_PROJECT_DIR: "/started" }],
  ["copilot", { COPILOT_PROJECT_DIR: "/started" }],
])("%s's project is where it was started, not where the agent went", (agent, env) => {
  expect(dialectOf(agent).startDir(callOf({ cwd: "/elsewhere" }, env))).toBe("/started");
});

test("Copilot's hooks agree on when a call was raised, in either spelling", () => {
  const raisedAt = (payload) => dialectOf("copilot").toolCall(callOf(payload), false).raisedAt;
  expect(raisedAt({ toolName: "task", timestamp: 1798200105194 })).toBe(1798200105194);
  expect(raisedAt({ tool_name: "Task", timestamp: "2026-12-25T12:01:45.194Z" })).toBe(1798200105194);
  expect(raisedAt({ toolName: "task" })).toBeUndefined();
});

describe("a payload is recognised by its own client alone", () => {
  const call = { session_id: "s", transcript_path: "/t", tool_name: "Bash", tool_input: { command: "ls" } };
  const before = { ...call, hook_event_name: "PreToolUse", tool_use_id: "u" };
  const { transcript_path, ...borrowed } = { ...call, hook_event_name: "PreToolUse", timestamp: "2026-01-01" };
  // A client that another one started inherits its variables.
  const inherited = { CLAUDE_CODE_SESSION_ID: "outer", COPILOT_CLI: "1" };
  test.each([
    ["claude", { ...before, prompt_id: "p" }],
    ["codex", { ...before, turn_id: "t" }],
    ["gemini", { ...call, hook_event_name: "BeforeTool", timestamp: "2026-01-01" }],
    ["copilot", { sessionId: "s", timestamp: 1, toolName: "bash", toolArgs: {} }],
    ["copilot", borrowed],
    ["opencode", { input: { tool: "bash" }, output: { args: {} } }],
    ["cursor", { ...before, hook_event_name: "preToolUse", cursor_version: "3.1", transcript_path: null }],
  ])("%s: %j", (name, payload) => {
    const claimants = CLIENTS.filter(({ dialect }) => dialect.recognises?.(callOf(payload, inherited)));
    expect(claimants.map((client) => client.name)).toEqual([name]);
  });

  test.each(CLIENTS)("no other client claims $name's probe", ({ name, setup }) => {
    const probe = setup.probe({ scope: "project", root: "/p", home: "/h", env: {} }, { command: "ls", session: "s" });
    const call = callOf(JSON.parse(probe.input), probe.env);
    expect(CLIENTS.filter((other) => other.name !== name && other.dialect.recognises?.(call))).toEqual([]);
  });
});
