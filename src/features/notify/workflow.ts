import type { Workspace } from "../../core/workspace.ts";
import template from "./workflow.yml";

export const WORKFLOW_PATH = ".github/workflows/ops-prompt-notify.yml";

/** `main`, unless the project has no such branch and goes by another name. */
function mainBranch(workspace: Workspace): string {
  const has = (branch: string): boolean =>
    Boolean(
      workspace.tryGit(workspace.root, ["for-each-ref", `refs/heads/${branch}`, `refs/remotes/origin/${branch}`])
        ?.length,
    );
  if (has("main")) return "main";
  const remoteDefault = workspace.tryGit(workspace.root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  return remoteDefault?.[0]?.replace(/^origin\//, "") ?? (has("master") ? "master" : "main");
}

/** The GitHub workflow that runs `rulesmith inbox notify` on each push to the main branch. */
export function workflowText(workspace: Workspace): string {
  const branch = mainBranch(workspace);
  if (branch === "main" || !/^\w[\w./-]*$/.test(branch)) return template;
  return template.replace("[main]", `["${branch}"]`).replace("ref: main", `ref: "${branch}"`);
}
