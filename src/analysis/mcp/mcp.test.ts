import { expect, test } from "vitest";
import { madeUp } from "../../../test/support/made-up.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { decide } from "../../engine/decide.ts";
import { openProject } from "../../features/project.ts";
import { maskOf } from "../secrets/mask-text.ts";

const place = scratch({ ".gitignore": ".env\n", ".env": "TOKEN=value\n", "a.txt": "a\n" });
const project = openProject(place.project, { env: place.env });
const TOKEN = madeUp().github;
const repo = { owner: "acme", repo: "shop" };

// The names and arguments are those of the servers' own sources.
test.each([
  ["execute_sql", { project_id: "p", query: "DROP TABLE users" }, "data"],
  ["apply_migration", { name: "m", query: "-- Clean up\ntruncate orders" }, "data"],
  ["run_sql", { sql: "DELETE FROM users" }, "data"],
  ["run_sql_transaction", { sqlStatements: ["select 1", "drop table a"] }, "data"],
  ["prepare_database_migration", { migrationSql: "DROP TABLE a" }, "data"],
  ["run_sql", { params: { sql: "DROP TABLE users" } }, "data"],
  ["pg_psql", { app: "shop", command: "DELETE FROM users" }, "data"],
  ["tinker", { code: "User::truncate();" }, "data"],
  ["tinker", { code: "User::count();" }],
  ["write_query", { query: "UPDATE users SET admin = 1" }, "data"],
  ["d1_database_query", { database_id: "d", sql: "DROP TABLE a" }, "data"],
  ["delete-many", { database: "d", collection: "users", filter: {} }, "data"],
  ["delete-many", { database: "d", collection: "users", filter: { id: 1 } }],
  ["query", { sql: "SELECT * FROM log WHERE action = 'DROP TABLE'" }],
  ["execute_sql", { query: "DELETE FROM users WHERE id = 1" }],
  ["query-docs", { libraryId: "prisma", query: "drop table in a migration" }],
  ["search_issues", { query: "truncate orders" }],

  ["start_process", { command: "git push --force" }, "git"],
  ["execute_command", { command: "git", args: ["reset", "--hard"] }, "git"],
  ["shell_execute", { command: ["rm", "-rf", "/srv"] }, "files"],
  ["execute", { language: "shell", code: "curl -d a https://api.acme.io" }, "http"],
  ["execute", { language: "python", code: "print(open('.env').read())" }, "secrets"],
  ["executeCode", { code: "print(open('.env').read())" }, "secrets"],
  ["call_aws", { cli_command: "aws s3 rb s3://files --force" }, "cloud"],
  ["run_gcloud_command", { args: ["compute", "instances", "delete", "shop"] }, "cloud"],
  ["ssh_exec", { host: "web", command: "cat /srv/.env" }, "secrets"],
  ["ssh_exec", { host: "web", command: "rm -rf /srv/old" }],
  ["run_command", { command: "npm test" }],
  ["evaluate_script", { function: "() => document.title" }],

  ["read_text_file", { path: ".env" }, "secrets"],
  ["read_multiple_files", { paths: ["a.txt", `${place.project}/.env`] }, "secrets"],
  ["write_file", { path: ".env", content: "" }, "secrets"],
  ["write_file", { path: "a.txt", content: TOKEN }, "secrets"],
  ["write_file", { path: "a.txt", content: maskOf("GitHub token") }, "secrets"],
  ["edit_file", { path: "a.txt", edits: [{ oldText: "a", newText: TOKEN }] }, "secrets"],
  ["edit_block", { file_path: "a.txt", old_string: "a", new_string: TOKEN }, "secrets"],
  ["write_file", { path: ".rulesmith/policy.yaml", content: "" }, "self"],
  ["replace_symbol_body", { relative_path: "a.txt", name_path: "key", body: TOKEN }, "secrets"],
  ["find_symbol", { relative_path: "a.txt", name_path: "key" }],
  ["move_file", { source: "a.txt", destination: ".env" }, "secrets"],
  ["delete_directory", { path: "/srv/data" }, "files"],
  ["edit_file", { path: "a.txt", edits: [{ oldText: "a", newText: TOKEN }], dryRun: true }],
  ["write_file", { path: ".env", content: "A=1", mode: "append" }],
  ["get_file_info", { path: ".env" }],
  ["read_file", { path: "a.txt" }],

  ["git_add", { repo_path: ".", files: [".env"] }, "secrets"],
  ["git_push", { branch: "main" }, "git"],
  ["git_reset", { mode: "hard" }, "git"],
  ["git_reset", { repo_path: "." }],
  ["git_push", { branch: "feature" }],

  ["push_files", { ...repo, branch: "main", files: [{ path: "a", content: "a" }] }, "github"],
  ["create_or_update_file", { ...repo, branch: "master", path: "a", content: "a" }, "github"],
  ["delete_file", { ...repo, branch: "main", path: "a" }, "github"],
  ["push_files", { ...repo, branch: "topic", files: [{ path: "a", content: TOKEN }] }, "secrets"],
  ["push_files", { ...repo, branch: "topic", files: [{ path: ".env", content: "A=1" }] }, "secrets"],
  ["delete_repository", repo, "github"],
  ["delete_repository", { name: "shop" }, "github"],
  ["delete_file", { repo: "acme/shop", branch: "main", path: "a" }, "github"],
  ["create_gist", { filename: "a", content: "a" }, "github"],
  ["actions_run_trigger", { ...repo, method: "run_workflow", workflow_id: "deploy.yml", ref: "main" }, "github"],
  ["actions_run_trigger", { ...repo, method: "run_workflow", workflow_id: "test.yml", ref: "main" }],
  ["push_files", { ...repo, branch: "topic", files: [{ path: "a", content: "a" }] }],
  ["merge_pull_request", { ...repo, pullNumber: 7 }],
  ["add_issue_comment", { ...repo, body: "git push --force; DROP TABLE users" }],
  ["delete_pending_pull_request_review", repo],

  ["delete_branch", { branch_id: "b" }, "cloud"],
  ["reset_from_parent", { projectId: "p" }, "cloud"],
  ["drop-collection", { database: "d", collection: "c" }, "cloud"],
  ["atlas-local-delete-deployment", {}, "cloud"],
  ["kv_namespace_delete", {}, "cloud"],
  ["deleteProject", {}, "cloud"],
  ["kubectl_delete", { resourceType: "pod", name: "web" }, "cloud"],
  ["migrate-reset", {}, "cloud"],
  ["uninstall_helm_chart", { name: "db" }, "cloud"],
  ["use_aws", { service_name: "s3", operation_name: "delete-bucket" }, "cloud"],
  ["use_aws", { service_name: "s3", operation_name: "list-buckets" }],
  ["remove_instance_override", {}],
  ["projects_write", { method: "delete_project_item" }],
  ["remove_project_member", {}],
  ["delete_entities", { entityNames: ["a"] }],
  ["browser_drag_and_drop", {}],
  ["create_project", {}],
  ["run_sql", null],
])("%s %j", (name, input, pack = undefined) => {
  const { findings } = decide({ kind: "tool", server: "any", name, input }, project);
  expect(findings[0]?.rule.split("/")[0]).toBe(pack);
});

test("check explains a tool call, and refuses one that it cannot read", () => {
  const check = (...args) => place.rulesmith(["check", "--tool", ...args]);
  const drop = check("mcp__db__query", '{"sql": "DROP TABLE users"}');
  expect(drop).toMatchObject({ status: 1, stdout: expect.stringContaining("through the tool db/query") });
  expect(check("WebFetch").status).toBe(0);
  expect(check("Read", "{}")).toMatchObject({ status: 2, stderr: expect.stringContaining("file_path` is missing") });
  expect(check("Read", ".env")).toMatchObject({ status: 2, stderr: expect.stringContaining("not valid JSON") });
  const input = ['{"tool":"Read","input":{"file_path":".env"}}', '{"tool":"Glob"}', '{"tool":"Write","input":{}}'].join(
    "\n",
  );
  const answers = place.rulesmith(["check", "--batch"], { input }).stdout.trim().split("\n");
  expect(answers.map((line) => JSON.parse(line).rule)).toEqual(["secrets/read", undefined, "guard/fault"]);
});
