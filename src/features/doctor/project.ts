import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { cloneAt } from "../install/clone.ts";
import { Draft } from "../install/draft.ts";
import { putGitHooks } from "../install/git-hooks.ts";
import { findIgnored } from "../install/ignored.ts";
import { filesToCommit } from "../install/init.ts";
import { type InstallRecord, keyOf, readCloneRecord } from "../install/records.ts";
import { SettingsEditor } from "../install/settings.ts";
import { clientsIn, localSettings } from "../install/target.ts";
import { type Diagnosis, fixable, unlessUnreadable } from "./diagnosis.ts";

function checkSubdirectories(target: InstallTarget, install: InstallRecord, isDue: boolean): Diagnosis[] {
  return localSettings(target, clientsIn(install)).flatMap((file) =>
    unlessUnreadable("settings-invalid", () => {
      if (new SettingsEditor(file, new Draft().text(file.path)).missingHooks().length === 0) return [];
      const key = keyOf(target, file.path);
      const cause = isDue
        ? `in ${key}, rulesmith's hooks are missing or altered`
        : `git does not carry ${key}, and this clone has no hooks there yet`;
      const problem = `A client started in a subdirectory may be unguarded: ${cause}.`;
      const finding = fixable("subdirectory", problem);
      return [
        isDue
          ? finding
          : { ...finding, fix: "Start it once at the root, or run `rulesmith doctor --fix`.", minor: true },
      ];
    }),
  );
}

function checkGitHooks(target: InstallTarget, workspace: Workspace, isDue: boolean): Diagnosis[] {
  return unlessUnreadable("git-hooks", () => {
    const draft = new Draft();
    putGitHooks(draft, workspace);
    const files = draft.changes().map((change) => keyOf(target, change.path));
    if (files.length === 0) return [];
    return [
      {
        ...fixable("git-hooks", `The git hooks are missing, altered or not executable: ${files.join(", ")}.`),
        minor: !isDue,
      },
    ];
  });
}

/** What only a project's install can lack. In a fresh clone, what git does not carry is not yet a fault. */
export function checkProject(
  target: InstallTarget,
  install: InstallRecord,
  workspace: Workspace,
  cwd: string,
): Diagnosis[] {
  const clone = cloneAt(target.root);
  const record = clone && readCloneRecord(clone.record);
  const inSubdirectory = path.resolve(cwd) !== target.root;
  const withoutGit: Diagnosis = {
    id: "subdirectory",
    problem: "A client started in a subdirectory is unguarded, as this is not the top of a git repository.",
    fix: "Start it at the root, or run `rulesmith init --user`.",
    minor: !inSubdirectory,
  };
  return [
    ...(clone ? checkSubdirectories(target, install, record !== undefined || inSubdirectory) : [withoutGit]),
    ...(install.gitHooks ? checkGitHooks(target, workspace, record?.gitHooks === true) : []),
    ...findIgnored(target, filesToCommit(target, install)),
  ];
}
