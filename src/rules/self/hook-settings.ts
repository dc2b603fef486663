import path from "node:path";
import { changes, reaches } from "../../analysis/reach.ts";
import { pathInWords } from "../../analysis/wording.ts";
import { defineRule, type Rule } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { GUARD_DIR, INSTALL_RECORD } from "../../workspace/root.ts";
import { runsGuard } from "../../workspace/runtime.ts";
import { type ClientFiles, configFilesAt, gitHooks, isGitHook } from "./config-files.ts";
import { configWeakening, gitHookWeakening } from "./weakening.ts";

const SETTINGS = ".claude/settings.json";
const HOOKS =
  '"hooks":{"PreToolUse":[{"matcher":"Bash|Edit","hooks":[{"type":"command","command":"rulesmith hook"}]}]}';

const isWatched = (file: string, files: ClientFiles, workspace: Workspace): boolean =>
  isGitHook(file, workspace) || configFilesAt(file, files(workspace), workspace).length > 0;

export const hookSettings = (files: ClientFiles): Rule =>
  defineRule({
    id: "self/hook-settings",
    summary: "Guard's hooks are changed or switched off only with a person's consent.",
    instead:
      "Leave Guard's entries as they are. An edit of other settings needs no approval when it is made with the file tools.",
    beforeOnly: true,
    examples: {
      asks: [
        { write: SETTINGS, before: `{${HOOKS}}`, after: "{}" },
        { write: SETTINGS, before: `{${HOOKS}}`, after: `{${HOOKS.replace("Bash|", "")}}` },
        { write: SETTINGS, before: `{${HOOKS}}`, after: `{"includeCoAuthoredBy":"no",${HOOKS}}` },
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
      const file = isWatched(use.path, files, workspace)
        ? use.path
        : use.recursive &&
          [...files(workspace).map(({ file }) => file.path), ...gitHooks(workspace)].find(
            (each) => reaches(use, each, workspace) && runsGuard(workspace.readText(each)),
          );
      if (!file) return "pass";
      const name = pathInWords(file, workspace);
      if ((use.access === "delete" || isGitHook(file, workspace)) && !runsGuard(workspace.readText(file)))
        return "pass";
      if (use.access === "delete")
        return { verdict: "ask", reason: `${name} would be removed, and Guard's hooks with it` };
      return { verdict: "ask", reason: `${name} can switch Guard off, and its new text cannot be seen beforehand` };
    },
    watchesText: (file, { workspace }) => isWatched(file, files, workspace),
    checkText(change, { workspace }) {
      const record = workspace.readText(path.join(workspace.root, GUARD_DIR, INSTALL_RECORD));
      const isOwnDenial = (entry: string) => record?.includes(JSON.stringify(entry)) === true;
      const effect = isGitHook(change.path, workspace)
        ? gitHookWeakening(change)
        : configFilesAt(change.path, files(workspace), workspace)
            .map((file) => configWeakening(file, change, isOwnDenial))
            .find(Boolean);
      return effect
        ? { verdict: "ask", reason: `this change of ${pathInWords(change.path, workspace)} would ${effect}` }
        : "pass";
    },
  });
