import { readUnknownTool } from "../../analysis/mcp/mcp.lazy.ts";
import { defineRule } from "../../core/rule.ts";

export const unknownTool = defineRule({
  id: "self/unknown-tool",
  summary: "A shell or file tool that Guard does not know is judged by a guess at its arguments, or not at all.",
  instead: "Use the usual shell and file tools. Tell the user, who can update rulesmith and run `rulesmith init`.",
  examples: {
    asks: [
      { tool: "terminal", input: { keys: "git push" } },
      { tool: "edit_file", input: { target_file: "a.js", code_edit: "x" } },
    ],
    warns: [
      { tool: "run_in_terminal", input: { command: "ls" } },
      { tool: "exec", input: { argv: ["ls", "-l"] } },
      { tool: "create_file", input: { filePath: "a.txt", content: "x" } },
    ],
    passes: [
      { tool: "Glob", input: { pattern: "*.js", path: "src" } },
      { tool: "SlashCommand", input: { command: "/review" } },
    ],
  },
  checkTool(tool, { workspace }) {
    const unknown = readUnknownTool(tool, workspace);
    if (!unknown) return "pass";
    const opening = `\`${tool.name}\` looks like a ${unknown.kind} tool that Guard does not know`;
    return unknown.actions
      ? { verdict: "warn", reason: `${opening}, so it was judged by a guess at its arguments`, command: tool.name }
      : { verdict: "ask", reason: `${opening}, and its arguments could not be read`, command: tool.name };
  },
});
