/** What an agent is about to do, in no client's vocabulary. Paths are absolute. */
export type Action =
  /** `command` is the text as it was typed. */
  | { kind: "run"; shell: Shell; command: string; cwd: string }
  /** `path` may be a folder that is searched, narrowed by `glob`. A search shows only the lines that match `pattern`. */
  | { kind: "read"; path: string; glob?: string; pattern?: string }
  | { kind: "change"; path: string; edit: Edit }
  | ({ kind: "tool" } & ToolUse);

/** A call of any tool but the client's own shell and file tools. */
export interface ToolUse {
  /** The MCP server that offers it, under the name that the user gave it. A client's own tool has none. */
  server?: string;
  name: string;
  input: unknown;
  /** The agent's folder, where the client tells it. */
  cwd?: string;
}

/** A tool's name for people: `db/run_query`, or `WebFetch`. */
export const toolName = ({ server, name }: Omit<ToolUse, "input">): string => (server ? `${server}/${name}` : name);

export type Shell = "bash" | "powershell" | "cmd";

/** The same action with each of its paths mapped. `mapCommand` maps the paths inside a command's text. */
export function mapPaths(action: Action, map: (path: string) => string, mapCommand = (text: string) => text): Action {
  switch (action.kind) {
    case "run":
      return { ...action, command: mapCommand(action.command), cwd: map(action.cwd) };
    case "read":
    case "change":
      return { ...action, path: map(action.path) };
    case "tool":
      return action;
  }
}

export type Edit =
  | { kind: "write"; content: string }
  | { kind: "append"; content: string }
  | { kind: "replace"; replacements: Replacement[] }
  | { kind: "cell"; cellId?: string; source: string; mode: "replace" | "insert" | "delete" }
  | { kind: "delete" }
  /** Both texts are in hand, as in a diff or after the write. `before` is absent when the client did not send it. */
  | { kind: "done"; before?: string; after?: string };

export interface Replacement {
  from: string;
  to: string;
  all?: boolean;
}
