import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import { LAUNCHER, type OwnFile, type Place } from "../../clients/setup.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { policyJsonSchema, SCHEMA_NAME } from "../../policy/starter.ts";
import { isWithin } from "../../workspace/paths.ts";
import { WORKFLOW_PATH, workflowText } from "../notify/workflow.ts";
import type { Draft } from "./draft.ts";
import { FORGE_SKILL } from "./forge-skill/index.ts";
import { digest, keyOf, type Manifest, manifestPath } from "./records.ts";
import { agentsIn, setupFiles } from "./site.ts";
import gitattributes from "./templates/gitattributes.txt";

// Whole files that `init` writes. Those that Guard depends on are always restored; the user may make any other theirs.

type Text = Pick<OwnFile, "path" | "text">;

export const hookFiles = (place: Place, agents: Client[] = CLIENTS): OwnFile[] =>
  setupFiles(place, agents).filter((file) => file.kind === "own");

function supportFiles(place: Place): Text[] {
  const folder = path.dirname(manifestPath(place));
  const schema = { path: path.join(folder, SCHEMA_NAME), text: policyJsonSchema() };
  return place.scope === "user"
    ? [schema]
    : [schema, { path: path.join(folder, ".gitattributes"), text: gitattributes }];
}

/** Each set is written whole or not at all, so that a skill of the user's own is not mixed with this one. */
function editableSets(workspace: Workspace, place: Place, manifest: Manifest): Text[][] {
  const skills = agentsIn(manifest).flatMap(({ forgeHost, skillsFolder }) => {
    if (!forgeHost) return [];
    return place.scope === "user" ? forgeHost.userSkillsDir(place) : path.join(place.root, skillsFolder);
  });
  const sets = skills.map((folder) =>
    Object.entries(FORGE_SKILL).map(([name, text]) => ({ path: path.join(folder, "forge", name), text })),
  );
  return manifest.github
    ? [...sets, [{ path: path.join(place.root, WORKFLOW_PATH), text: workflowText(workspace) }]]
    : sets;
}

/** Writes them, notes each in the manifest, and tells of any that it left alone. */
export function putOwnFiles(draft: Draft, workspace: Workspace, place: Place, manifest: Manifest): string[] {
  const put = ({ path: file, text }: Text): void => {
    if (digest(draft.bytes(file) ?? "") !== digest(text)) draft.put(file, text);
    manifest.files[keyOf(place, file)] = digest(text);
  };
  const isUsers = ({ path: file, text }: Text): boolean => {
    const now = draft.bytes(file);
    return now !== undefined && ![digest(text), manifest.files[keyOf(place, file)]].includes(digest(now));
  };
  supportFiles(place).forEach(put);
  for (const file of hookFiles(place, agentsIn(manifest))) {
    if (isUsers(file) && !manifest.files[keyOf(place, file.path)] && !draft.bytes(file.path)?.includes("rulesmith")) {
      throw new UserError(`${file.path} exists, and is not rulesmith's. Give it another name, then try again.`);
    }
    put(file);
  }
  return editableSets(workspace, place, manifest).flatMap((set) => {
    const users = set.find(isUsers);
    if (!users) set.forEach(put);
    return users ? [`${keyOf(place, users.path)} holds your own text, so it stays. Delete it to get rulesmith's.`] : [];
  });
}

/** Removes each that is as it was written, and gives the others. */
export function removeOwnFiles(draft: Draft, place: Place, manifest: Manifest | undefined): string[] {
  const support = supportFiles(place).map((file) => file.path);
  // An edited hook would outlive its runtime, and block every call.
  const hooks = hookFiles(place).filter((file) => draft.bytes(file.path)?.includes(LAUNCHER));
  for (const { path: file } of hooks) draft.put(file, undefined);
  const kept: string[] = [];
  for (const [key, written] of Object.entries(manifest?.files ?? {})) {
    const file = path.resolve(place.scope === "user" ? place.home : place.root, key);
    // A project's manifest comes from git, and may name anything.
    if (place.scope === "project" && !isWithin(file, place.root)) continue;
    const now = draft.bytes(file);
    if (now && digest(now) !== written && !support.includes(file)) kept.push(file);
    else draft.put(file, undefined);
  }
  return kept;
}
