import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import type { OwnFile } from "../../clients/protocol/setup.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import { policyJsonSchema, SCHEMA_NAME } from "../../policy/starter.ts";
import { isWithin } from "../../workspace/paths.ts";
import { RUNTIME_MARK } from "../../workspace/runtime.ts";
import { workflowFile, workflowText } from "../notify/workflow.ts";
import type { Draft } from "./draft.ts";
import { FIRST_WORDINGS } from "./first-release.ts";
import { FORGE_SKILL } from "./forge-skill/index.ts";
import { digest, type InstallRecord, installRecordPath, keyOf, wordingDigest } from "./records.ts";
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

/** The folders of the `/forge` skill, for those of these clients that can host a forge. */
export const skillFolders = (target: InstallTarget, clients: Client[]): string[] =>
  clients.flatMap(({ forgeHost, skillsFolder }) => {
    if (!forgeHost) return [];
    return path.join(
      target.scope === "user" ? forgeHost.userSkillsDir(target) : path.join(target.root, skillsFolder),
      "forge",
    );
  });

/** Each set is written whole or not at all, so that a skill of the user's own is not mixed with this one. */
function editableSets(workspace: Workspace, target: InstallTarget, install: InstallRecord): Text[][] {
  const skills = skillFolders(target, install.skill === false ? [] : clientsIn(install)).map((folder) =>
    Object.entries(FORGE_SKILL).map(([name, text]) => ({ path: path.join(folder, name), text })),
  );
  return install.github ? [...skills, [{ path: workflowFile(workspace), text: workflowText(workspace) }]] : skills;
}

/** Whether a file is as `init` wrote it, or differs only by a formatter's work. */
const isAsWritten = (content: Buffer, key: string, install: InstallRecord | undefined): boolean =>
  digest(content) === install?.files[key] || (install?.wordings ?? FIRST_WORDINGS).includes(wordingDigest(content));

export const keptNote = (name: string): string => `${name} holds your own text, so it stays.`;

/** Writes them, notes each in the record, removes those that are no longer wanted, and tells of any that it left alone. */
export function putOwnFiles(
  draft: Draft,
  workspace: Workspace,
  target: InstallTarget,
  { old, install }: { old?: InstallRecord; install: InstallRecord },
): string[] {
  const put = ({ path: file, text }: Text, digestOf = digest): void => {
    if (digestOf(draft.bytes(file) ?? "") !== digestOf(text)) draft.put(file, text);
    install.files[keyOf(target, file)] = digest(text);
  };
  const isUsers = ({ path: file, text }: Text): boolean => {
    const now = draft.bytes(file);
    return (
      now !== undefined && wordingDigest(now) !== wordingDigest(text) && !isAsWritten(now, keyOf(target, file), old)
    );
  };
  for (const file of supportFiles(target)) put(file);
  for (const file of hookFiles(target, clientsIn(install))) {
    if (isUsers(file) && !install.files[keyOf(target, file.path)] && !draft.bytes(file.path)?.includes("rulesmith")) {
      throw new UserError(`${file.path} exists, and is not rulesmith's. Give it another name, then try again.`);
    }
    put(file);
  }

  const sets = editableSets(workspace, target, install);
  const wanted = sets.flat().map((file) => file.path);
  const folders = [...skillFolders(target, CLIENTS), path.join(target.root, ".github/workflows")];
  const isUnwanted = (file: string) => !wanted.includes(file) && folders.some((folder) => isWithin(file, folder));
  const kept = removeOwnFiles(draft, workspace, target, { ...install, wordings: old?.wordings }, isUnwanted);
  install.wordings = unique([...Object.values(FORGE_SKILL), ...sets.flat().map(({ text }) => text)]).map(wordingDigest);
  return [
    ...kept.map((file) => keptNote(keyOf(target, file))),
    ...sets.flatMap((set) => {
      const users = set.find(isUsers);
      if (users) return `${keptNote(keyOf(target, users.path))} Delete it to get rulesmith's.`;
      for (const file of set) put(file, wordingDigest);
      return [];
    }),
  ];
}

/** Removes each chosen file that is as it was written, and gives the others. All of them leave the record. */
export function removeOwnFiles(
  draft: Draft,
  workspace: Workspace,
  target: InstallTarget,
  install: InstallRecord | undefined,
  isChosen: (file: string) => boolean = () => true,
): string[] {
  const support = supportFiles(target).map((file) => file.path);
  // An edited hook would outlive its runtime, and block every call.
  const hooks = hookFiles(target).filter(
    (file) => isChosen(file.path) && draft.bytes(file.path)?.includes(RUNTIME_MARK),
  );
  for (const { path: file } of hooks) draft.put(file, undefined);
  const kept: string[] = [];
  for (const key of Object.keys(install?.files ?? {})) {
    const file = path.resolve(target.scope === "user" ? target.home : target.root, key);
    // A project's record comes from git, and may name anything.
    const isForeign = target.scope === "project" && !isWithin(file, target.root) && file !== workflowFile(workspace);
    if (isForeign || !isChosen(file)) continue;
    const now = draft.bytes(file);
    if (now && !isAsWritten(now, key, install) && !support.includes(file)) kept.push(file);
    else draft.put(file, undefined);
    delete install?.files[key];
  }
  return kept;
}
