import type { Client } from "../../clients/client.ts";
import type { OwnFile, Place, SettingsFile } from "../../clients/setup.ts";
import type { Context } from "../../core/rule.ts";
import { Draft, readBytes } from "../install/draft.ts";
import { hookFiles } from "../install/own-files.ts";
import { readFile, readJson } from "../install/probe.ts";
import { digest, keyOf, type Manifest } from "../install/records.ts";
import { Settings } from "../install/settings.ts";
import { sharedSettings } from "../install/site.ts";
import { staticEntries } from "../install/static-layer.ts";
import { type Finding, fixable, unlessUnreadable } from "./finding.ts";

function checkSettings(place: Place, manifest: Manifest, file: SettingsFile, shared: Context | undefined): Finding[] {
  const key = keyOf(place, file.path);
  const settings = new Settings(file, new Draft().text(file.path), manifest.settings[key]);
  const findings: Finding[] = [];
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
  const problem = `The static deny list in ${key} is out of step with the policy: it ${drift[0]}${more}.`;
  return [...findings, fixable("static-layer", problem)];
}

function checkHookFile(place: Place, file: OwnFile): Finding[] {
  const now = readBytes(file.path);
  if (now && digest(now) === digest(file.text)) return [];
  return [fixable("hooks-missing", `The hook file ${keyOf(place, file.path)} is ${now ? "altered" : "missing"}.`)];
}

/** What the files say of one client's hooks. `shared` is the project's policy, where a deny list is kept. */
export function checkHooks(place: Place, manifest: Manifest, agent: Client, shared: Context | undefined): Finding[] {
  return [
    ...sharedSettings(place, [agent]).flatMap((file) =>
      unlessUnreadable("settings-invalid", () => checkSettings(place, manifest, file, shared)),
    ),
    ...hookFiles(place, [agent]).flatMap((file) => checkHookFile(place, file)),
  ];
}

export const checkClient = (place: Place, { setup }: Client): Finding[] =>
  (setup.faults?.(place, readJson, readFile) ?? []).map(({ file, problem, fix }) => ({
    id: "hooks-off",
    problem: file ? `${keyOf(place, file)}: ${problem}.` : `${problem}.`,
    fix,
  }));
