import type { Action, Replacement } from "../../core/action.ts";
import type { Env } from "../../core/workspace.ts";
import type { Payload } from "../protocol/payload.ts";
import { actionsOf, matchedLines, shellTool, type Tools } from "../protocol/tools.ts";

const replacementOf = (edit: Payload): Replacement => ({
  from: edit.text("old_string"),
  to: edit.text("new_string"),
  all: edit.get("replace_all") === true,
});

/** Grep takes several globs in one string, parted by spaces, or by commas outside braces. */
const globsOf = (text = ""): string[] =>
  text
    .split(/\s+/)
    .flatMap((part) => (part.includes("{") ? part : part.split(",")))
    .filter(Boolean);

const bash = shellTool("bash");

export const TOOLS = {
  shell: {
    Bash: bash,
    PowerShell: shellTool("powershell"),
    // It may watch a WebSocket in place of a command.
    Monitor: (input, make) => (input.has("ws") && !input.has("command") ? [] : bash(input, make)),
  },
  file: {
    Read: (input, make) => [make.read(input.text("file_path"))],
    // Its other modes, the default among them, show only names or counts.
    Grep: (input, make) =>
      input.hint("output_mode") !== "content"
        ? []
        : make.search(input.optionalText("path"), globsOf(input.optionalText("glob")), matchedLines(input)),
    Edit: (input, make) => [make.replace(input.text("file_path"), replacementOf(input))],
    Write: (input, make) => [make.write(input.text("file_path"), input.text("content"))],
    MultiEdit: (input, make) => [make.replace(input.text("file_path"), ...input.objects("edits").map(replacementOf))],
    NotebookEdit: (input, make) => {
      const mode = (["insert", "delete"] as const).find((each) => each === input.hint("edit_mode")) ?? "replace";
      const source = mode === "delete" ? "" : input.text("new_source");
      return [make.change(input.text("notebook_path"), { kind: "cell", cellId: input.hint("cell_id"), source, mode })];
    },
  },
} satisfies Tools;

/** What a `tool_use` block, from a transcript or a headless run, would do. */
export const actionsOfUse = (use: Payload, cwd: string, env: Env): Action[] =>
  actionsOf(TOOLS, use.text("name"), () => use.object("input"), { payload: use, cwd, env });

/** For a payload that names no tool: the argument that gives each away. */
export const TELLING_ARGUMENTS = {
  command: "Bash",
  notebook_path: "NotebookEdit",
  edits: "MultiEdit",
  new_string: "Edit",
  content: "Write",
  file_path: "Read",
};
