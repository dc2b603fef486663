import path from "node:path";
import type { InboxSettings } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { matchesAny } from "../../lib/glob/match.ts";
import { unique } from "../../lib/list.ts";
import { findUp } from "../../workspace/root.ts";

export type Role = Pick<InboxSettings["roles"][number], "name" | "sees">;

export const MAIN_ROLE = "main";

/** The names that the clone goes by: a project may lie deeper in it, or in one of its worktrees. */
function folderNames({ root, readText }: Workspace): string[] {
  const checkout = findUp(root, [".git"]) ?? root;
  const clone = /^gitdir: (.*)\/\.git\/worktrees\//.exec(readText(path.join(checkout, ".git")) ?? "")?.[1];
  return [root, checkout, path.resolve(checkout, clone ?? ".")].map((folder) => path.basename(folder));
}

/** A role that the policy does not describe sees everything, so that a typo hides no prompt. */
const roleNamed = (name: string, { roles }: InboxSettings): Role =>
  roles.find((role) => role.name.toLowerCase() === name.toLowerCase()) ?? { name, sees: [] };

export function sessionRole(workspace: Workspace, settings: InboxSettings): Role {
  const chosen = workspace.env.RULESMITH_ROLE?.trim();
  if (chosen) return roleNamed(chosen, settings);
  const folders = folderNames(workspace);
  const fitting = settings.roles.find(
    ({ folderSuffixes, whenSet }) =>
      whenSet.some((variable) => workspace.env[variable]) ||
      folderSuffixes.some((suffix) => folders.some((folder) => folder.endsWith(suffix))),
  );
  return fitting ?? roleNamed(MAIN_ROLE, settings);
}

/** The role that a command's argument names. */
export function knownRole(name: string, settings: InboxSettings): Role {
  const names = unique([MAIN_ROLE, ...settings.roles.map((role) => role.name)]);
  if (names.includes(name)) return roleNamed(name, settings);
  throw new UserError(
    `There is no role "${name}". Use ${names.join(" or ")}, or add it to inbox.roles in the policy.`,
    2,
  );
}

export const withoutExtension = (name: string): string => name.replace(/\.md$/i, "");

export const canSee = ({ sees }: Role, name: string): boolean =>
  sees.length === 0 || matchesAny(sees, withoutExtension(name)) || matchesAny(sees, name);
