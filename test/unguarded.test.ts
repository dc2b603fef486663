import { describe, expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

describe("a client that the project uses and Guard does not cover", () => {
  const place = scratch({ ".cursor/rules/a.mdc": "", ".qwen/settings.json": "{}", ".windsurfrules": "" });
  const problems = (found) => found.filter(({ id }) => id === "client-unguarded").map(({ problem }) => problem);
  const json = (...args) => JSON.parse(place.rulesmith([...args, "--json"]).stdout);
  const WINDSURF = expect.stringContaining("Windsurf is not guarded");

  test("is named by init and by doctor, until an install covers it", () => {
    const all = [
      expect.stringContaining("Cursor is guarded only"),
      expect.stringContaining("Qwen Code is not"),
      WINDSURF,
    ];
    expect(problems(json("init", "--agent", "claude", "--dry-run").warnings)).toEqual(all);
    expect(problems(json("init", "--agent", "claude").warnings)).toEqual(all);
    const { status, stdout } = place.rulesmith(["doctor"]);
    expect(stdout).toContain("rulesmith init --agent cursor");
    expect([status, stdout.includes("Guard is on"), stdout.includes("covers only Claude Code.")]).toEqual([
      0,
      false,
      true,
    ]);

    place.rulesmith(["init", "--agent", "cursor"]);
    place.rulesmith(["init", "--agent", "qwen", "--user"]);
    expect(problems(json("doctor").notes)).toEqual([WINDSURF]);
  });
});

describe("a call in a form that Guard does not know", () => {
  const place = scratch({ ".env": "TOKEN=placeholder\n" });
  const CALLS = [
    ["deny", "Shell", { command: "git push origin main" }],
    ["deny", "run_in_terminal", { command: "git push origin main", isBackground: false }],
    ["deny", "local_shell", { command: ["git", "push", "origin", "main"] }],
    ["deny", "launch-process", { command: "git push origin main" }],
    ["deny", "read_file", { filePath: ".env" }],
    ["deny", "str_replace_editor", { command: "view", path: ".env" }],
    ["ask", "create_file", { filePath: ".rulesmith/runtime/hook.cjs", content: "" }],
    ["ask", "terminal", {}],
    ["ask", "apply_patch", { diff: "--- a\n+++ b\n" }],
    ["warn", "Shell", { command: "ls" }],
    ["warn", "replace_string_in_file", { filePath: "README.md", oldString: "Project", newString: "Shop" }],
    ["pass", "Glob", { pattern: "*", path: "." }],
    ["pass", "LSP", { operation: "hover", filePath: "a.ts" }],
    ["pass", "TodoWrite", { todos: [] }],
    ["pass", "task", { prompt: "Review", command: "/review" }],
    ["pass", "read_bash", { shellId: "1" }],
    ["pass", "BashOutput", { bash_id: "1" }],
    ["pass", "view_image", { path: "a.png" }],
    ["pass", "ExitPlanMode", { plan: "x", planFilePath: "plan.md" }],
  ];

  test("is judged by its arguments, and never passes without a word", () => {
    const input = CALLS.map(([, tool, each]) => JSON.stringify({ tool, input: each })).join("\n");
    const lines = place.rulesmith(["check", "--batch"], { input }).stdout.trim().split("\n");
    expect(lines.map((line, index) => [JSON.parse(line).verdict, ...CALLS[index].slice(1)])).toEqual(CALLS);
  });

  test("is stopped under an unknown event that comes before it", () => {
    const call = { tool_name: "Bash", tool_input: { command: "ls" } };
    expect(place.hook({ ...call, hook_event_name: "PreToolCall" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('unknown event "PreToolCall"'),
    });
    expect(place.hook({ ...call, hook_event_name: "PermissionRequest" }).status).toBe(0);
    expect(place.hook({ hook_event_name: "PreCompact", trigger: "auto" }).status).toBe(0);
  });
});
