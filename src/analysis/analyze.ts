import path from "node:path";
import type { Action, ToolUse } from "../core/action.ts";
import type { Call, FileUse } from "../core/call.ts";
import type { Policy } from "../core/policy.ts";
import type { Workspace } from "../core/workspace.ts";
import { isSystemError, messageOf } from "../lib/errors.ts";
import { spelledAsOnDisk } from "../workspace/spelling.ts";
import { ANY_DEPTH } from "./bash/find.ts";
import { LimitError } from "./bash/frame.ts";
import { readCommand } from "./bash/read.ts";
import { withMatches } from "./expand-globs.ts";
import { gitFileUses } from "./git/files.ts";
import { GitLine } from "./git/line/index.ts";
import { lookupsFor } from "./lookups.ts";
import { actionsOfMcp, readUnknownTool } from "./mcp/mcp.lazy.ts";

/** All that an action would do. It is complete before any rule runs, and no rule can change it. */
export interface Analysis {
  /** The programs that a command would run, in order. */
  readonly calls: readonly Call[];
  /** What a file tool would do. A command's uses of files are on its calls. */
  readonly files: readonly FileUse[];
  /** The call of a tool that is neither a shell nor a file tool. An MCP tool also has the calls and files that do the same. */
  readonly tool?: ToolUse;
  /** The stretches of a command that did not parse. */
  readonly unparsed: readonly string[];
  /** The failures of git or of a read that left part of the action unknown. */
  readonly failures: readonly string[];
  /** The limit that a command is past, as in "is over 1 MB". It then has no calls. */
  readonly limit?: string;
}

type Options = Pick<Policy, "wrappers">;

const NOTHING: Analysis = { calls: [], files: [], unparsed: [], failures: [] };

/** Works out what an action would do. It reads files and asks git, and changes nothing. */
export function analyze(action: Action, workspace: Workspace, options: Options): Analysis {
  try {
    switch (action.kind) {
      case "run":
        return analyzeCommand(action, workspace, options);
      case "read":
      case "change":
        return { ...NOTHING, files: [fileToolUse({ ...action, path: spelledAsOnDisk(action.path, workspace) })] };
      case "tool":
        return analyzeTool(action, workspace, options);
    }
  } catch (error) {
    if (error instanceof LimitError) return { ...NOTHING, limit: error.message };
    if (error instanceof RangeError) return { ...NOTHING, limit: "is nested too deeply" };
    return { ...NOTHING, failures: [lookupFailure(error)] };
  }
}

function analyzeTool(tool: ToolUse, workspace: Workspace, options: Options): Analysis {
  const parts = (tool.server ? actionsOfMcp(tool, workspace) : (readUnknownTool(tool, workspace)?.actions ?? [])).map(
    (each) => analyze(each, workspace, options),
  );
  return {
    tool,
    calls: parts.flatMap(({ calls }) => calls),
    files: parts.flatMap(({ files }) => files),
    unparsed: parts.flatMap(({ unparsed }) => unparsed),
    failures: parts.flatMap(({ failures }) => failures),
    limit: parts.find(({ limit }) => limit)?.limit,
  };
}

function lookupFailure(error: unknown): string {
  if (!isSystemError(error)) throw error;
  return messageOf(error);
}

function fileToolUse(action: Extract<Action, { path: string }>): FileUse {
  if (action.kind === "change") {
    return {
      access: action.edit.kind === "delete" ? "delete" : "write",
      path: action.path,
      edit: action.edit,
      ...(action.edit.kind === "append" && { keepsContent: true }),
    };
  }
  return action.glob && !action.glob.startsWith("!")
    ? { access: "read", path: `${action.path}${ANY_DEPTH}/${path.basename(action.glob)}`, glob: true }
    : { access: "read", path: action.path, recursive: true, pattern: action.pattern };
}

function analyzeCommand(action: Extract<Action, { kind: "run" }>, workspace: Workspace, options: Options): Analysis {
  const git = new GitLine(workspace);
  const { calls, unparsed } = readCommand(
    action.command,
    action.cwd,
    lookupsFor(workspace, options.wrappers, git),
    action.shell,
  );
  const failures: string[] = [];
  calls.forEach((call, position) => {
    // A failure here leaves the other calls to be judged, so that it cannot turn a denial into a question.
    try {
      call.files.push(...gitFileUses(call));
      if (!call.remote) call.files = call.files.map((use) => withMatches(onDisk(use, workspace), call, workspace));
    } catch (error) {
      failures.push(lookupFailure(error));
    }
    git.noteFileChanges(call, position);
  });
  return { calls, files: [], unparsed, failures };
}

const onDisk = (use: FileUse, workspace: Workspace): FileUse => ({
  ...use,
  path: spelledAsOnDisk(use.path, workspace),
  ...(use.source && { source: spelledAsOnDisk(use.source, workspace) }),
});
