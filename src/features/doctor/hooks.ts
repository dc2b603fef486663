import type { Client } from "../../clients/client.ts";
import type { OwnFile, SettingsFile } from "../../clients/protocol/setup.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Project } from "../../core/project.ts";
import { Draft, readBytes } from "../install/draft.ts";
import { hookFiles } from "../install/own-files.ts";
import { digest, type InstallRecord, keyOf } from "../install/records.ts";
import { SettingsEditor } from "../install/settings.ts";
import { staticEntries } from "../install/static-layer.ts";
import { sharedSettings } from "../install/target.ts";
import { type Diagnosis, fixable, unlessUnreadable } from "./diagnosis.ts";

function checkSettings(
  target: InstallTarget,
  install: InstallRecord,
  file: SettingsFile,
  shared: Project | undefined,
): Diagnosis[] {
  const key = keyOf(target, file.path);
  const settings = new SettingsEditor(file, new Draft().text(file.path), install.settings[key]);
  const findings: Diagnosis[] = [];
  const missing = settings.missingHooks();
  if (missing.length > 0) {
    findings.push(
      fixable("hooks-missing", `In ${key}, rulesmith's hook is missing or altered for ${missing.join(", ")}.`),
    );
  }
  if (!shared) return findings;
  const before = settings.denied();
  settings.putDenied(staticEntries(shared, file));
  const after = settings.denied();
  const drift = [
    ...after.filter((entry) => !before.includes(entry)).map((entry) => `lacks ${entry}`),
    ...before.filter((entry) => !after.includes(entry)).map((entry) => `still has ${entry}`),
  ];
  if (drift.length === 0) return findings;
  const more = drift.length > 1 ? `, and ${drift.length - 1} more` : "";
  const problem = `The static deny list in ${key} does not match the policy: it ${drift[0]}${more}.`;
  return [...findings, fixable("static-layer", problem)];
}

function checkHookFile(target: InstallTarget, file: OwnFile): Diagnosis[] {
  const now = readBytes(file.path);
  if (now && digest(now) === digest(file.text)) return [];
  return [fixable("hooks-missing", `The hook file ${keyOf(target, file.path)} is ${now ? "altered" : "missing"}.`)];
}

/** What the files say of one client's hooks. `shared` is the project's policy, where a deny list is kept. */
export function checkHooks(
  target: InstallTarget,
  install: InstallRecord,
  client: Client,
  shared: Project | undefined,
): Diagnosis[] {
  return [
    ...sharedSettings(target, [client]).flatMap((file) =>
      unlessUnreadable("settings-invalid", () => checkSettings(target, install, file, shared)),
    ),
    ...hookFiles(target, [client]).flatMap((file) => checkHookFile(target, file)),
  ];
}
