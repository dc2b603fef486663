import type { Edit, Replacement } from "../../core/action.ts";
import { type McpTool, pathIn, type Reader, standIn } from "./tool.ts";

const PATH_KEYS = [
  "path",
  "paths",
  "file_path",
  "file_paths",
  "filepath",
  "relative_path",
  "path_in_project",
  "filename",
];
/** With one of these, the path is in some service's storage and not on this machine. */
const SERVICE_KEYS = ["owner", "repo", "project_id", "bucket", "bucket_name", "host", "sandbox_id", "vault"];

function replacementsOf(tool: McpTool): Replacement[] {
  return [tool, ...tool.items("edits")].flatMap((each) => {
    const from = each.text("old_text", "old_string", "old_str", "search", "needle");
    const to = each.text("new_text", "new_string", "new_str", "replace", "repl");
    return from === undefined || to === undefined ? [] : { from, to };
  });
}

function editOf(tool: McpTool): Edit | undefined {
  const replacements = replacementsOf(tool);
  if (replacements.length > 0) return { kind: "replace", replacements };
  // Where a symbol stands is not known, only the text that the file gains.
  const body = tool.says("symbol") ? tool.text("body") : undefined;
  if (body !== undefined) return { kind: "append", content: `\n${body}` };
  const content = tool.text("content", "contents", "text", "file_text");
  if (content === undefined || !tool.says("write|create|append|save")) return undefined;
  return { kind: tool.says("append") || tool.text("mode") === "append" ? "append" : "write", content };
}

export const file: Reader = (tool, workspace) => {
  if (tool.get(...SERVICE_KEYS) !== undefined || !tool.says("files?|directory|folder|block|content|text|symbol"))
    return undefined;
  if (tool.get("dry_run") === true) return [];
  const [source, destination] = [
    tool.text("source", "source_path", "from"),
    tool.text("destination", "destination_path", "to"),
  ];
  if (source && destination && tool.says("move|rename|copy"))
    return [
      standIn(
        workspace.root,
        ...(tool.says("copy") ? ["cp", "-r"] : ["mv"]),
        pathIn(workspace, source),
        pathIn(workspace, destination),
      ),
    ];

  const paths = tool.texts(...PATH_KEYS).map((each) => pathIn(workspace, each));
  const edit = editOf(tool);
  if (edit) return paths.map((path) => ({ kind: "change", path, edit }));
  if (tool.says("delete|remove")) {
    const recursive = tool.says("directory|folder") || tool.get("recursive") === true;
    return paths.map((path) => standIn(workspace.root, "rm", ...(recursive ? ["-r"] : []), path));
  }
  return tool.says("read|view|cat|head|tail|get_file_(?:text|contents?)")
    ? paths.map((path) => ({ kind: "read", path }))
    : undefined;
};
