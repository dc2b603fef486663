import type { Action, ToolUse } from "../../core/action.ts";
import type { Workspace } from "../../core/workspace.ts";
import { command } from "./commands.ts";
import { bulkChange, sql } from "./databases.ts";
import { file } from "./files.ts";
import { COMMITS_FILES, codeHost, git } from "./git.ts";
import { McpTool, type Reader } from "./tool.ts";

export { readUnknownTool } from "./unknown.ts";

const READERS: Reader[] = [codeHost, git, bulkChange, sql, command, file];

/** The commands and file changes that do the same as an MCP call, so that the shell's rules judge it too. */
export function actionsOfMcp(use: ToolUse, workspace: Workspace): Action[] {
  const tool = new McpTool(use);
  for (const read of READERS) {
    const actions = read(tool, workspace);
    if (actions) return actions;
  }
  return [];
}

/** The files that a call would publish on a code host, in a commit or a gist. */
export function publishedFiles(use: ToolUse): { path: string; text: string }[] {
  const tool = new McpTool(use);
  if (!tool.says(`${COMMITS_FILES}|(?:create|update)_gist`) || !(tool.says("gist") || tool.text("repo", "project_id")))
    return [];
  return [tool, ...tool.items("files")].flatMap((each) => {
    const [path, text] = [each.text("path", "file_path", "filename"), each.text("content")];
    return path && text ? { path, text } : [];
  });
}

const DELETES = "delete|destroy|drop|remove|terminate|purge|teardown|truncate|wipe|empty";
const WIPES =
  "kubectl_delete|helm_uninstall|uninstall_helm|reset_(?:branch|from_parent|database|db)|(?:migrate|database|db)_reset|flush_?(?:all|db)";
const RESOURCE =
  "projects?|databases?|db|tables?|collections?|datasets?|schema|clusters?|instances?|buckets?|volumes?|servers?|services?|deployments?|environments?|namespaces?|stacks?|apps?|applications?|sites?|functions?|workers?|droplets?|vms?|machines?|zones?|domains?|queues?|snapshots?|backups?|resources?|resource_group|organizations?|workspaces?|accounts?|branch|index|secrets?";
/** The name is of a part or a link of the resource, such as `remove_project_member`. */
const PART =
  "items?|members?|labels?|tags?|comments?|fields?|views?|from|access|users?|rows?|columns?|cells?|records?|entry|documents?|tasks?|notes?|milestones?|status|logs?|cache|overrides?|styles?|propert(?:y|ies)";

/** Whether a tool's name, or the method that it is given, says that it deletes a project, a database or the like. */
export function deletesResource(use: ToolUse): boolean {
  const given = new McpTool(use);
  const tool = new McpTool({
    name: `${use.name} ${given.text("method", "action", "operation", "operation_name", "command") ?? ""}`.trim(),
    input: use.input,
  });
  // A code host's tools and git's are judged as commands, and so is a command line.
  if (given.text("repo", "repo_path") || /\s/.test(given.text("command") ?? "") || given.get("dry_run") === true)
    return false;
  if (tool.says(WIPES)) return true;
  return tool.says(DELETES) && tool.says(RESOURCE) && !tool.says(`${PART}|list|get|describe|git`);
}
