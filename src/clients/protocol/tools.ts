import path from "node:path";
import { applyEdit } from "../../analysis/edit.ts";
import type { Action, Edit, Replacement, Shell } from "../../core/action.ts";
import { entryOf } from "../../lib/table.ts";
import { homeOf } from "../../lib/user-folders.ts";
import { resolveUserPath } from "../../workspace/paths.ts";
import type { HookCall } from "./dialect.ts";
import { type Payload, PayloadError } from "./payload.ts";

/** Makes actions of paths as an agent wrote them: absolute, relative to where it stands, or starting with `~`. */
export interface ActionBuilder {
  absolute(file: string): string;
  run(command: string, folder?: string, shell?: Shell): Action;
  read(file: string): Action;
  search(folder: string | undefined, globs: string[], pattern?: string): Action[];
  change(file: string, edit: Edit): Action;
  write(file: string, content: string): Action;
  replace(file: string, ...replacements: Replacement[]): Action;
}

/** What a tool's arguments would do. */
export type Tool = (input: Payload, make: ActionBuilder) => Action[];

/** A client's shell and file tools by name. The installed hooks see every tool, listed here or not. */
export interface Tools {
  /** The first is the one that `doctor` tries the hook with. */
  shell: Record<string, Tool>;
  file: Record<string, Tool>;
  /** Splits the name of an MCP tool, and gives undefined for a client's own. By default, `mcp__SERVER__TOOL`. */
  mcp?(name: string, payload: Payload): McpName | undefined;
}

export interface McpName {
  server: string;
  name: string;
}

/** Splits a tool's name by a pattern whose two groups are the server and the tool. */
export function splitName(pattern: RegExp, whole: string): McpName | undefined {
  const [, server, name] = pattern.exec(whole) ?? [];
  return server && name ? { server, name } : undefined;
}

/** A shell tool whose argument is `command`. `folderKeys` name the argument that says where it runs. */
export const shellTool =
  (shell: Shell, ...folderKeys: string[]): Tool =>
  (input, make) => [make.run(input.text("command"), input.optionalText(...folderKeys), shell)];

/** The shell of a client that runs commands in bash, except on Windows. */
export const systemShell = (onWindows: Shell): Shell => (process.platform === "win32" ? onWindows : "bash");

/** For a client that keeps to Git Bash when it was started from there. Windows runs each hook in a fresh process. */
export const unlessGitBash = (shell: Shell): Shell => (process.env.MSYSTEM ? "bash" : shell);

export const systemShellTool = (onWindows: Shell, ...folderKeys: string[]): Tool =>
  shellTool(systemShell(onWindows), ...folderKeys);

/** A search's pattern, unless an argument makes it show other lines too. */
export const matchedLines = (input: Payload): string | undefined =>
  Object.entries(input.values).some(
    ([key, value]) => value && /^-[ABC]$|context|before|after|multiline|fixed/.test(key),
  )
    ? undefined
    : input.hint("pattern");

/** Where the agent stands now. */
export const agentDir = ({ payload, cwd }: HookCall): string => path.resolve(cwd, payload.hint("cwd") ?? "");

export function actionBuilder(call: HookCall): ActionBuilder {
  const cwd = agentDir(call);
  const absolute = (file = ""): string => resolveUserPath(file, cwd, homeOf(call.env));
  const change: ActionBuilder["change"] = (file, edit) => ({ kind: "change", path: absolute(file), edit });
  return {
    absolute,
    run: (command, folder, shell = "bash") => ({ kind: "run", shell, command, cwd: absolute(folder) }),
    read: (file) => ({ kind: "read", path: absolute(file) }),
    search: (folder, globs, pattern) =>
      globs.length === 0
        ? [{ kind: "read", path: absolute(folder), pattern }]
        : globs.map((glob) => ({ kind: "read", path: absolute(folder), glob })),
    change,
    write: (file, content) => change(file, { kind: "write", content }),
    replace: (file, ...replacements) => change(file, { kind: "replace", replacements }),
  };
}

/** What a call of this tool would do. */
export function actionsOf(tools: Tools, name: string, input: () => Payload, call: HookCall): Action[] {
  const tool = entryOf(tools.shell, name) ?? entryOf(tools.file, name);
  if (tool) return tool(input(), actionBuilder(call));
  const mcp = tools.mcp ? tools.mcp(name, call.payload) : splitName(/^mcp__(.+?)__(.+)$/, name);
  return [{ kind: "tool", name, ...mcp, input: anyArguments(input), cwd: agentDir(call) }];
}

/** A tool that Guard does not know may take no arguments, or some that are not an object. */
function anyArguments(input: () => Payload): unknown {
  try {
    return input().values;
  } catch (error) {
    if (error instanceof PayloadError) return {};
    throw error;
  }
}

/** The same actions once the tool has run, with the file's earlier text where the client sent it. */
export function withOriginal(actions: Action[], before: string | undefined, after?: string): Action[] {
  if (before === undefined) return actions;
  return actions.map((action) => {
    if (action.kind !== "change") return action;
    return { ...action, edit: { kind: "done", before, after: after ?? applyEdit(action.edit, before) } };
  });
}

/** Whether a search that shows lines by default has been asked only for counts or names. */
export const showsNoLines = (input: Payload): boolean =>
  ["count", "files_with_matches"].includes(input.hint("output_mode") ?? "");
