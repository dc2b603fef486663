import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import { formatJson } from "../../lib/json-format.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { projectPath } from "../../workspace/paths.ts";
import { RUNTIME_DIR } from "../../workspace/runtime.ts";
import { cloneAt } from "./clone.ts";
import type { Draft } from "./draft.ts";
import { type CloneRecord, readCloneRecord } from "./records.ts";
import { putRuntime, removeRuntime } from "./runtime.ts";
import { removeFromSettings, SettingsEditor } from "./settings.ts";
import { localSettings } from "./target.ts";

// What git does not carry: the settings that reach a start in a subdirectory, and the spare runtime that they
// fall back on in a branch from before the install.

const EXCLUDED = /\n# Added by rulesmith\n.*\n/g;

export function coverClone(draft: Draft, target: InstallTarget, clients: Client[], gitHooks = false): void {
  const clone = cloneAt(target.root);
  if (!clone) return;
  const record: CloneRecord = readCloneRecord(clone.record) ?? { version: 1, settings: {} };
  if (gitHooks) record.gitHooks = true;
  const edits = localSettings(target, clients).map((file) => {
    const key = projectPath(file.path, clone.mainRoot);
    const settings = new SettingsEditor(file, draft.text(file.path), record.settings[key]);
    settings.putHooks();
    record.settings[key] = settings.record;
    return { file, key, settings };
  });
  if (edits.length > 0) putRuntime(draft, path.join(clone.gitDir, RUNTIME_DIR));
  draft.put(clone.record, formatJson(record));
  for (const { file, key, settings } of edits) {
    const exclude = path.join(clone.gitDir, "info", "exclude");
    const lines = draft.text(exclude) ?? "";
    const ignored = unlessRefused(() => runGit(clone.mainRoot, ["check-ignore", "--no-index", key], target));
    if (!ignored && !lines.includes(`\n/${key}\n`)) draft.put(exclude, `${lines}\n# Added by rulesmith\n/${key}\n`);
    draft.put(file.path, settings.text);
  }
}

export function uncoverClone(draft: Draft, target: InstallTarget): void {
  const clone = cloneAt(target.root);
  if (!clone) return;
  const record = readCloneRecord(clone.record);
  for (const file of localSettings(target, CLIENTS)) {
    removeFromSettings(draft, file, record?.settings[projectPath(file.path, clone.mainRoot)]);
  }
  const exclude = path.join(clone.gitDir, "info", "exclude");
  const lines = draft.text(exclude);
  if (lines?.match(EXCLUDED)) draft.put(exclude, lines.replace(EXCLUDED, "") || undefined);
  removeRuntime(draft, path.join(clone.gitDir, RUNTIME_DIR));
  draft.put(clone.record, undefined);
}
