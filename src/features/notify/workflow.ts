import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { shortHash } from "../../lib/hash.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { defaultBranch, HEADS, hasRef } from "../../workspace/git/refs.ts";
import { DEFAULT_LABEL } from "./reconcile.ts";
import { subfolderOf } from "./subfolder.ts";
import template from "./workflow.yml";

/** Each project of a monorepo has a label of its own, or one would close the others' issues. GitHub takes 50 characters. */
function labelOf(subfolder: string): string {
  if (!subfolder) return DEFAULT_LABEL;
  const name = subfolder.slice(0, -1).replaceAll("/", ".");
  return `${DEFAULT_LABEL}-${/^[\w.-]{1,38}$/.test(name) ? name : shortHash(subfolder)}`;
}

/** The remote's default branch. Without one, `main`, unless the project has only `master`. */
function pushedBranch(workspace: Workspace): string {
  const git = findGitRepo(workspace.root, workspace);
  if (!git) return "main";
  const exists = (branch: string) =>
    [HEADS, "refs/remotes/origin/"].some((place) => hasRef(git, place + branch, workspace));
  return defaultBranch(git, "origin", workspace) ?? ["main", "master"].find(exists) ?? "main";
}

/** GitHub reads workflows only at the top of the repository. */
export function workflowFile(workspace: Workspace): string {
  const subfolder = subfolderOf(workspace);
  const top = path.resolve(workspace.root, subfolder.replace(/[^/]+/g, ".."));
  return path.join(top, ".github/workflows", `${labelOf(subfolder)}-notify.yml`);
}

/** The GitHub workflow that runs `rulesmith inbox notify` on each push to the default branch. */
export function workflowText(workspace: Workspace): string {
  const branch = pushedBranch(workspace);
  const subfolder = subfolderOf(workspace);
  const label = labelOf(subfolder);
  const onBranch =
    branch === "main" || !/^\w[\w./-]*$/.test(branch)
      ? template
      : template.replace("[main]", `["${branch}"]`).replace("ref: main", `ref: "${branch}"`);
  if (!subfolder) return onBranch;
  const folder = JSON.stringify(subfolder.slice(0, -1));
  return onBranch
    .replace(`group: ${DEFAULT_LABEL}`, `group: ${label}`)
    .replace(/inbox notify$/m, () => `inbox notify --label ${label}\n        working-directory: ${folder}`);
}
