import path from "node:path";
import { parse } from "yaml";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { withLf } from "../../lib/text-file.ts";
import { addEntries } from "../../policy/edit.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { starterPolicy } from "../../policy/starter.ts";
import type { Draft } from "./draft.ts";
import { digest, type InstallRecord, keyOf } from "./records.ts";

const PACK = "apps-script";
const SIGNS = [".clasp.json", "appsscript.json"];

function usesAppsScript(workspace: Workspace): boolean {
  const { root, kindOf, list } = workspace;
  // `.clasp.json` is often ignored by git, so the top two levels are looked at directly.
  const folders = [root, ...list(root).map((name) => path.join(root, name))];
  if (folders.some((folder) => SIGNS.some((name) => kindOf(path.join(folder, name))))) return true;
  return Boolean(
    workspace.tryGit(root, ["ls-files", "-co", "--exclude-standard", "--", ...SIGNS.map((name) => `*/${name}`)])
      ?.length,
  );
}

/** Writes a first policy. An existing one is only ever added to, once: when the project turns out to use Apps Script. */
export function putPolicy(draft: Draft, workspace: Workspace, target: InstallTarget, install: InstallRecord): string[] {
  const file = projectPolicyFile(workspace);
  const key = keyOf(target, file);
  const text = draft.text(file);
  const appsScript = usesAppsScript(workspace);
  const isNews = appsScript && !install.appsScript;
  if (appsScript) install.appsScript = true;
  if (text === undefined || (isNews && digest(text) === install.files[key])) {
    const starter = starterPolicy({ appsScript });
    draft.put(file, starter);
    install.files[key] = digest(starter);
  } else {
    if (!isNews) return [];
    const { enable, disable } = parse(withLf(text)) ?? {};
    if ([enable, disable].flat().includes(PACK)) return [];
    draft.put(file, addEntries(text, "enable", [PACK]));
  }
  return appsScript ? [`This is an Apps Script project, so ${key} switches on the ${PACK} pack.`] : [];
}
