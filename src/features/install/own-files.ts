import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import type { OwnFile } from "../../clients/protocol/setup.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { policyJsonSchema, SCHEMA_NAME } from "../../policy/starter.ts";
import { isWithin } from "../../workspace/paths.ts";
import { LAUNCHER } from "../../workspace/runtime.ts";
import { WORKFLOW_PATH, workflowText } from "../notify/workflow.ts";
import type { Draft } from "./draft.ts";
import { FORGE_SKILL } from "./forge-skill/index.ts";
import { digest, type InstallRecord, installRecordPath, keyOf } from "./records.ts";
import { clientsIn, setupFiles } from "./target.ts";
import gitattributes from "./templates/gitattributes.txt";

// Whole files that `init` writes. Those that Guard depends on are always restored; the user may make any other theirs.

type Text = Pick<OwnFile, "path" | "text">;

export const hookFiles = (target: InstallTarget, clients: Client[] = CLIENTS): OwnFile[] =>
  setupFiles(target, clients).filter((file) => file.kind === "own");

function supportFiles(target: InstallTarget): Text[] {
  const folder = path.dirname(installRecordPath(target));
  const schema = { path: path.join(folder, SCHEMA_NAME), text: policyJsonSchema() };
  return target.scope === "user"
    ? [schema]
    : [schema, { path: path.join(folder, ".gitattributes"), text: gitattributes }];
}

/** Each set is written whole or not at all, so that a skill of the user's own is not mixed with this one. */
function editableSets(workspace: Workspace, target: InstallTarget, install: InstallRecord): Text[][] {
  const skills = clientsIn(install).flatMap(({ forgeHost, skillsFolder }) => {
    if (!forgeHost) return [];
    return target.scope === "user" ? forgeHost.userSkillsDir(target) : path.join(target.root, skillsFolder);
  });
  const sets = skills.map((folder) =>
    Object.entries(FORGE_SKILL).map(([name, text]) => ({ path: path.join(folder, "forge", name), text })),
  );
  return install.github
    ? [...sets, [{ path: path.join(target.root, WORKFLOW_PATH), text: workflowText(workspace) }]]
    : sets;
}

/** Writes them, notes each in the manifest, and tells of any that it left alone. */
export function putOwnFiles(
  draft: Draft,
  workspace: Workspace,
  target: InstallTarget,
  install: InstallRecord,
): string[] {
  const put = ({ path: file, text }: Text): void => {
    if (digest(draft.bytes(file) ?? "") !== digest(text)) draft.put(file, text);
    install.files[keyOf(target, file)] = digest(text);
  };
  const isUsers = ({ path: file, text }: Text): boolean => {
    const now = draft.bytes(file);
    return now !== undefined && ![digest(text), install.files[keyOf(target, file)]].includes(digest(now));
  };
  supportFiles(target).forEach(put);
  for (const file of hookFiles(target, clientsIn(install))) {
    if (isUsers(file) && !install.files[keyOf(target, file.path)] && !draft.bytes(file.path)?.includes("rulesmith")) {
      throw new UserError(`${file.path} exists, and is not rulesmith's. Give it another name, then try again.`);
    }
    put(file);
  }
  return editableSets(workspace, target, install).flatMap((set) => {
    const users = set.find(isUsers);
    if (!users) set.forEach(put);
    return users
      ? [`${keyOf(target, users.path)} holds your own text, so it stays. Delete it to get rulesmith's.`]
      : [];
  });
}

/** Removes each that is as it was written, and gives the others. */
export function removeOwnFiles(draft: Draft, target: InstallTarget, install: InstallRecord | undefined): string[] {
  const support = supportFiles(target).map((file) => file.path);
  // An edited hook would outlive its runtime, and block every call.
  const hooks = hookFiles(target).filter((file) => draft.bytes(file.path)?.includes(LAUNCHER));
  for (const { path: file } of hooks) draft.put(file, undefined);
  const kept: string[] = [];
  for (const [key, written] of Object.entries(install?.files ?? {})) {
    const file = path.resolve(target.scope === "user" ? target.home : target.root, key);
    // A project's manifest comes from git, and may name anything.
    if (target.scope === "project" && !isWithin(file, target.root)) continue;
    const now = draft.bytes(file);
    if (now && digest(now) !== written && !support.includes(file)) kept.push(file);
    else draft.put(file, undefined);
  }
  return kept;
}
