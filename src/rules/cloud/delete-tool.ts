import { deletesResource } from "../../analysis/mcp/mcp.lazy.ts";
import { toolName } from "../../core/action.ts";
import { defineRule } from "../../core/rule.ts";

export const deleteTool = defineRule({
  id: "cloud/delete-tool",
  summary: "An MCP tool that deletes a project, a database or another resource does so for good.",
  instead: "Tell the user exactly what would be deleted, and let them approve it.",
  examples: {
    asks: [
      { server: "neon", tool: "delete_project", input: { projectId: "shop" } },
      { server: "mongodb", tool: "drop-database", input: { database: "shop" } },
      { server: "cloudflare", tool: "r2_bucket_delete", input: { name: "uploads" } },
    ],
    passes: [
      { server: "neon", tool: "list_projects" },
      { server: "tracker", tool: "delete_comment", input: { id: "7" } },
    ],
  },
  checkTool: (tool) =>
    tool.server && deletesResource(tool)
      ? {
          verdict: "ask",
          reason: `the tool ${toolName(tool)} would delete a resource or its data`,
          command: toolName(tool),
        }
      : "pass",
});
