import type { SettingsFile } from "../../clients/protocol/setup.ts";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decide } from "../../engine/decide.ts";
import { messageOf, UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import { Draft } from "./draft.ts";
import { keyOf, readInstallRecord, recorded } from "./records.ts";
import { SettingsEditor } from "./settings.ts";
import { clientsIn, installTarget, openShared, sharedSettings } from "./target.ts";

/** The exact commands that are always wrong: those that Guard itself denies, by a rule that has no exception. */
function alwaysDenied(project: Project): string[] {
  const { policy, workspace } = project;
  // An expired exception counts too, or the list would fall out of step from one day to the next.
  const excepted = new Set(policy.exceptions.map(({ rule }) => rule));
  const rules = project.rules.only((rule) => Boolean(rule.staticDeny) && !excepted.has(rule.id));
  // The list is committed, so it must not depend on the branch that happens to be checked out.
  const anywhere = { policy, rules, workspace: { ...workspace, branch: "any-branch" } };
  return rules.all
    .flatMap((rule) => rule.staticDeny?.(policy) ?? [])
    .filter(
      (command) => decide({ kind: "run", shell: "bash", command, cwd: workspace.root }, anywhere).verdict === "deny",
    );
}

/** What a client's own deny list should hold. `project` comes from `openShared`. */
export function staticEntries(project: Project, { denyList }: SettingsFile): string[] {
  return denyList ? unique([...alwaysDenied(project).map(denyList.entry), ...project.policy.denyEntries]) : [];
}

function syncDenyLists(workspace: Workspace): string[] {
  const target = installTarget("project", workspace);
  const install = readInstallRecord(target);
  if (!install) return [];
  const project = openShared(workspace);
  const edits = new Draft();
  const next = structuredClone(install);
  for (const file of sharedSettings(target, clientsIn(install))) {
    const key = keyOf(target, file.path);
    if (!file.denyList || !edits.bytes(file.path)) continue;
    const settings = new SettingsEditor(file, edits.text(file.path), install.settings[key]);
    settings.putDenied(staticEntries(project, file));
    edits.put(file.path, settings.text);
    next.settings[key] = settings.record;
  }
  const changed = edits.changes().map((change) => change.path);
  if (changed.length > 0) recorded(edits, target, install, next).apply([target.root]);
  return changed;
}

/**
 * Brings the installed deny lists in step with the policy on disk, and gives the files that it changed.
 * `done` says what has been written already, for the message of a failure.
 */
export function syncStaticLayer({ workspace }: Project, done: string): string[] {
  try {
    return syncDenyLists(workspace);
  } catch (error) {
    throw UserError.withFix(
      `${done}, but the deny list could not be updated. ${messageOf(error)}`,
      "Then run `rulesmith init`.",
    );
  }
}
