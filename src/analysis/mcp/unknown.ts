import type { Action, ToolUse } from "../../core/action.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isObject } from "../../lib/table.ts";
import { COMMAND_KEYS, command } from "./commands.ts";
import { file } from "./files.ts";
import { McpTool } from "./tool.ts";

// A client may add or rename a tool, and other clients run the hooks in Claude's settings with tools of their own.

const SHELL_NAME =
  /^(?:(?:run|exec|execute|local)_?(?:in_)?)?(?:bash|sh|zsh|shell|terminal|power_?shell|pwsh|cmd|command)(?:_?(?:cmd|command|exec)s?)?$/;
const FILE_VERBS =
  "read|view|cat|write|create|save|append|insert|edit|editor|multiedit|replace|patch|delete|remove|move|rename|copy";
const FILE_NAME = new RegExp(`^(?:(?:${FILE_VERBS})_?(?:to_|in_)?files?|write|edit|(?:apply_?)?patch)$`);
const FILE_ARGUMENT = /(?:paths?|files?|file_?name|notebook|destination)$/i;
/** These take a `command` or a path, and run no shell and touch no file's text. */
const OTHER_WORK = "task|agent|subagent|skill|slash|todos?|memory|plan|image|lints?";

/** A client's own tool that no table lists, though it looks like a shell or a file tool. */
export interface UnknownTool {
  kind: "shell" | "file";
  /** What its arguments say that it would do. Undefined if they cannot be read. */
  actions: Action[] | undefined;
}

export function readUnknownTool({ server, name, input }: ToolUse, workspace: Workspace): UnknownTool | undefined {
  const tool = new McpTool({ name, input });
  if (server || tool.says(OTHER_WORK)) return undefined;
  const renamed = (words: string): McpTool => new McpTool({ name: `${words}_${name}`, input });
  const namesFile = isObject(input) && Object.keys(input).some((key) => FILE_ARGUMENT.test(key));
  const holdsText = tool.get("content", "contents", "file_text", "new_string", "new_str", "new_text") !== undefined;
  if (FILE_NAME.test(tool.name) || (namesFile && (holdsText || tool.says(FILE_VERBS)))) {
    // An editor tool's `command` is a verb, such as `view` or `create`.
    const actions = file(renamed(`file_${tool.text("command") ?? (holdsText ? "write" : "")}`), workspace);
    return { kind: "file", actions: actions?.length ? actions : undefined };
  }
  if (SHELL_NAME.test(tool.name) || tool.get(...COMMAND_KEYS, "commands", "argv") !== undefined)
    return { kind: "shell", actions: command(renamed("shell"), workspace) };
  return undefined;
}
