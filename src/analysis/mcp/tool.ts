import type { Action, ToolUse } from "../../core/action.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isObject } from "../../lib/table.ts";
import { resolveUserPath } from "../../workspace/paths.ts";
import { shellQuote } from "../bash/quote.ts";

/** `runSql`, `run-sql` and `run_sql` alike, as lower-case words joined by `_`. */
const snakeCase = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_");

const ENVELOPE = /^(?:params|parameters|request|input|args|arguments|options|body)$/;

/** An MCP call, read by the words of its tool's name and by its input. The server's name is the user's choice. */
export class McpTool {
  readonly name: string;
  private readonly input: Map<string, unknown>;

  constructor({ name, input }: Pick<ToolUse, "name" | "input">) {
    this.name = snakeCase(name);
    const given = Object.entries(isObject(input) ? input : {});
    // Some servers take all their arguments in one object, such as `params`.
    const only = given.length === 1 ? given[0] : undefined;
    const entries = only && ENVELOPE.test(only[0]) && isObject(only[1]) ? Object.entries(only[1]) : given;
    this.input = new Map(entries.map(([key, value]) => [snakeCase(key), value]));
  }

  /** Whether the name holds one of these words, or runs of words, which `|` separates. */
  says(words: string): boolean {
    return new RegExp(`(?:^|_)(?:${words})(?:_|$)`).test(this.name);
  }

  /** The first of these arguments that is given. */
  get(...keys: string[]): unknown {
    return keys.map((key) => this.input.get(key)).find((value) => value !== undefined && value !== null);
  }

  text(...keys: string[]): string | undefined {
    const value = this.get(...keys);
    return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  }

  /** One text or a list of them. */
  texts(...keys: string[]): string[] {
    return [this.get(...keys)].flat().filter((value) => typeof value === "string");
  }

  /** The objects in a list, each to be read in the same way. */
  items(...keys: string[]): McpTool[] {
    return [this.get(...keys)]
      .flat()
      .flatMap((input) => (isObject(input) ? new McpTool({ name: this.name, input }) : []));
  }
}

/** What one kind of tool would do, or undefined for a tool of another kind. */
export type Reader = (tool: McpTool, workspace: Workspace) => Action[] | undefined;

/** Servers are started in the project's root, so a relative path starts there. */
export const pathIn = ({ root, home }: Workspace, file = "."): string => resolveUserPath(file, root, home);

/** The command that does the same as a tool. */
export const standIn = (cwd: string, ...words: string[]): Action => ({
  kind: "run",
  shell: "bash",
  command: words.map(shellQuote).join(" "),
  cwd,
});
