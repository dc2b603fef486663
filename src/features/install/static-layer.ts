import type { SettingsFile } from "../../clients/protocol/setup.ts";
import type { Context } from "../../core/rule.ts";
import { decide } from "../../engine/decide.ts";
import { Draft } from "./draft.ts";
import { keyOf, readInstallRecord, recorded } from "./records.ts";
import { SettingsEditor } from "./settings.ts";
import { clientsIn, installTarget, openShared, sharedSettings } from "./target.ts";

const protectedPushes = (branch: string): string[] =>
  [branch, `HEAD:${branch}`].flatMap((ref) => [`git push origin ${ref}`, `git push -u origin ${ref}`]);

const forcedPushes = (branches: string[]): string[] =>
  ["--force", "-f"].flatMap((flag) => [
    `git push ${flag}`,
    ...branches.map((name) => `git push ${flag} origin ${name}`),
  ]);

const PRODUCTION_DEPLOYS = [
  "vercel --prod",
  "vercel deploy --prod",
  "netlify deploy --prod",
  "wrangler deploy --env production",
  "npm run deploy:prod",
  "make deploy-prod",
];

/** The exact commands that are always wrong: those that Guard itself denies, by a rule that has no exception. */
function alwaysDenied({ policy, workspace }: Context): string[] {
  const branches = policy.protectedBranches.map(({ text }) => text).filter((name) => /^[\w./-]+$/.test(name));
  // An expired exception counts too, or the list would fall out of step from one day to the next.
  const excepted = new Set(policy.exceptions.map(({ rule }) => rule));
  // The list is committed, so it must not depend on the branch that happens to be checked out.
  const anywhere = { ...workspace, branch: "any-branch" };
  return [...branches.flatMap(protectedPushes), ...forcedPushes(branches), ...PRODUCTION_DEPLOYS].filter((command) =>
    decide({ kind: "run", shell: "bash", command, cwd: workspace.root }, policy, anywhere).findings.some(
      ({ verdict, rule }) => verdict === "deny" && /^(git|deploy)\//.test(rule) && !excepted.has(rule),
    ),
  );
}

/** What a client's own deny list should hold. `project` comes from `openShared`. */
export function staticEntries(project: Context, { denyList }: SettingsFile): string[] {
  return denyList ? [...new Set([...alwaysDenied(project).map(denyList.entry), ...project.policy.denyEntries])] : [];
}

/** Brings the installed deny lists in step with the policy on disk, and gives the files that it changed. */
export async function syncStaticLayer({ workspace }: Context): Promise<string[]> {
  const target = installTarget("project", workspace);
  const installRecord = readInstallRecord(target);
  if (!installRecord) return [];
  const project = await openShared(workspace);
  const edits = new Draft();
  const next = structuredClone(installRecord);
  for (const file of sharedSettings(target, clientsIn(installRecord))) {
    const key = keyOf(target, file.path);
    if (!file.denyList || !edits.bytes(file.path)) continue;
    const settings = new SettingsEditor(file, edits.text(file.path), installRecord.settings[key]);
    settings.putDenied(staticEntries(project, file));
    edits.put(file.path, settings.text);
    next.settings[key] = settings.record;
  }
  const changed = edits.changes().map((change) => change.path);
  if (changed.length > 0) recorded(edits, target, installRecord, next).apply([target.root]);
  return changed;
}
