import path from "node:path";
import { changes, reaches } from "../../analysis/reach.ts";
import { pathInWords } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { holdsGuard, loosening } from "./loosening.ts";
import { isGitHook, isSettingsFile, settingsFiles } from "./places.ts";

const SETTINGS = ".claude/settings.json";
const HOOKS =
  '"hooks":{"PreToolUse":[{"matcher":"Bash|Edit","hooks":[{"type":"command","command":"rulesmith hook"}]}]}';

export const hookSettings = defineRule({
  id: "self/hook-settings",
  summary: "Guard's hooks are changed or switched off only with a person's consent.",
  instead:
    "Leave Guard's entries as they are. An edit of other settings needs no approval when it is made with the file tools.",
  beforeOnly: true,
  examples: {
    asks: [
      { write: SETTINGS, before: `{${HOOKS}}`, after: "{}" },
      { write: SETTINGS, before: `{${HOOKS}}`, after: `{${HOOKS.replace("Bash|", "")}}` },
      { write: ".claude/settings.local.json", after: '{"disableAllHooks":true}' },
      `sed -i /rulesmith/d ${SETTINGS}`,
    ],
    passes: [
      { write: SETTINGS, before: `{${HOOKS}}`, after: `{"permissions":{"allow":["Bash(npm test)"]},${HOOKS}}` },
      `cat ${SETTINGS}`,
    ],
  },
  checkFile(use, { workspace }) {
    // A write whose text is known is left to `checkText`.
    if (!changes(use) || (use.edit && use.access === "write")) return "pass";
    const file = isSettingsFile(use.path, workspace)
      ? use.path
      : use.recursive &&
        settingsFiles(workspace).find((each) => reaches(use, each, workspace) && holdsGuard(workspace.readText(each)));
    if (!file) return "pass";
    const name = pathInWords(file, workspace);
    if ((use.access === "delete" || isGitHook(file)) && !holdsGuard(workspace.readText(file))) return "pass";
    if (use.access === "delete")
      return { verdict: "ask", reason: `${name} would be removed, and Guard's hooks with it` };
    return { verdict: "ask", reason: `${name} can switch Guard off, and its new text cannot be seen beforehand` };
  },
  watchesText: (file, { workspace }) => isSettingsFile(file, workspace),
  checkText(change, { workspace }) {
    const record = workspace.readText(path.join(workspace.root, GUARD_DIR, "install.json"));
    const effect = loosening(change, (entry) => record?.includes(JSON.stringify(entry)) === true);
    return effect
      ? { verdict: "ask", reason: `this change of ${pathInWords(change.path, workspace)} would ${effect}` }
      : "pass";
  },
});
