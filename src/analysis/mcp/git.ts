import { type McpTool, pathIn, type Reader, standIn } from "./tool.ts";

const flag = (tool: McpTool, option: string, ...keys: string[]): string[] =>
  tool.get(...keys) === true ? [option] : [];

function gitWords(tool: McpTool): string[] | undefined {
  const files = tool.texts("files", "paths");
  const force = flag(tool, "--force", "force");
  const dryRun = flag(tool, "--dry-run", "dry_run");
  if (tool.says("git_add")) return ["add", ...force, ...flag(tool, "--all", "all"), "--", ...files];
  if (tool.says("git_commit"))
    return ["commit", "-m", tool.text("message") ?? "", ...flag(tool, "--no-verify", "no_verify")];
  if (tool.says("git_reset")) return ["reset", `--${tool.text("mode") ?? "mixed"}`];
  if (tool.says("git_clean")) return ["clean", ...force, ...dryRun];
  if (tool.says("git_checkout")) return ["checkout", ...force, ...tool.texts("branch_name", "branch", "target")];
  if (!tool.says("git_push")) return undefined;
  const branches = tool.texts("remote_branch", "branch", "branch_name", "refspec");
  return [
    "push",
    ...force,
    ...dryRun,
    ...flag(tool, "--force-with-lease", "force_with_lease"),
    tool.text("remote") ?? "origin",
    ...branches,
  ];
}

/** The tools of servers that run git in a local repository. */
export const git: Reader = (tool, workspace) => {
  const words = gitWords(tool);
  return words && [standIn(pathIn(workspace, tool.text("repo_path", "path", "directory")), "git", ...words)];
};

/** The tools by which GitHub's and GitLab's servers commit to a branch, with no local push. */
export const COMMITS_FILES = "push_files|create_or_update_file|(?:create|update|delete)_file";

function ghWords(tool: McpTool, repo: string): string[] | undefined {
  const inRepo = ["--repo", repo];
  if (tool.says(COMMITS_FILES)) {
    const branch = tool.texts("branch", "branch_name").flatMap((name) => ["-f", `branch=${name}`]);
    return [
      "api",
      "-X",
      tool.says("delete") ? "DELETE" : "PUT",
      `repos/${repo}/contents/${tool.text("path", "file_path") ?? "files"}`,
      ...branch,
    ];
  }
  if (tool.says("merge_(?:pull_request|merge_request)"))
    return [
      "pr",
      "merge",
      tool.text("pull_number", "merge_request_iid") ?? "",
      ...inRepo,
      ...flag(tool, "--admin", "admin"),
    ];
  if (tool.says("delete_release")) return ["release", "delete", tool.text("tag", "release_id") ?? "", ...inRepo];
  if (tool.says("delete_branch"))
    return ["api", "-X", "DELETE", `repos/${repo}/git/refs/heads/${tool.text("branch", "branch_name")}`];
  if (!tool.says("run_workflow") && tool.text("method") !== "run_workflow") return undefined;
  const inputs = Object.entries(tool.get("inputs") ?? {}).flatMap(([name, value]) => ["-f", `${name}=${value}`]);
  return ["workflow", "run", tool.text("workflow_id", "workflow") ?? "", ...inRepo, ...inputs];
}

/** The tools of a code host's server, as the `gh` commands that do the same. */
export const codeHost: Reader = (tool, { root }) => {
  if (tool.says("create_gist")) return [standIn(root, "gh", "gist", "create", "-")];
  const repo = [tool.text("owner"), tool.text("repo", "repository", "full_name")].filter(Boolean).join("/");
  if (tool.says("delete_repo(?:sitory)?")) return [standIn(root, "gh", "repo", "delete", ...(repo ? [repo] : []))];
  // GitLab's name a `project_id`. So do Supabase's and Neon's, whose branches are databases.
  const isGitLab = tool.text("project_id") !== undefined && tool.says(`${COMMITS_FILES}|merge_merge_request`);
  const words = /^[\w-]+\/[^/]+$/.test(repo)
    ? ghWords(tool, repo)
    : isGitLab
      ? ghWords(tool, "group/project")
      : undefined;
  return words && [standIn(root, "gh", ...words)];
};
