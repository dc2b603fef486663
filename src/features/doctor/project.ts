import path from "node:path";
import type { Place } from "../../clients/setup.ts";
import type { Workspace } from "../../core/workspace.ts";
import { cloneAt } from "../install/clone.ts";
import { Draft } from "../install/draft.ts";
import { putGitHooks } from "../install/git-hooks.ts";
import { findIgnored } from "../install/ignored.ts";
import { filesToCommit } from "../install/init.ts";
import { keyOf, type Manifest, readCloneRecord } from "../install/records.ts";
import { Settings } from "../install/settings.ts";
import { agentsIn, localSettings } from "../install/site.ts";
import { type Finding, fixable, unlessUnreadable } from "./finding.ts";

function checkSubdirectories(place: Place, manifest: Manifest, isDue: boolean): Finding[] {
  return localSettings(place, agentsIn(manifest)).flatMap((file) =>
    unlessUnreadable("settings-invalid", () => {
      if (new Settings(file, new Draft().text(file.path)).missingHooks().length === 0) return [];
      const problem = `A client started in a subdirectory may be unguarded: in ${keyOf(place, file.path)}, rulesmith's hooks are missing or altered.`;
      const finding = fixable("subdirectory", problem);
      return [
        isDue
          ? finding
          : { ...finding, fix: "Start it once at the root, or run `rulesmith doctor --fix`.", minor: true },
      ];
    }),
  );
}

function checkGitHooks(place: Place, workspace: Workspace, isDue: boolean): Finding[] {
  return unlessUnreadable("git-hooks", () => {
    const draft = new Draft();
    putGitHooks(draft, workspace);
    const files = draft.changes().map((change) => keyOf(place, change.path));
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
export function checkProject(place: Place, manifest: Manifest, workspace: Workspace, cwd: string): Finding[] {
  const clone = cloneAt(place.root);
  const record = clone && readCloneRecord(clone.record);
  const inSubdirectory = path.resolve(cwd) !== place.root;
  const withoutGit: Finding = {
    id: "subdirectory",
    problem: "A client started in a subdirectory is unguarded, as this is not the top of a git repository.",
    fix: "Start it at the root, or run `rulesmith init --user`.",
    minor: !inSubdirectory,
  };
  return [
    ...(clone ? checkSubdirectories(place, manifest, record !== undefined || inSubdirectory) : [withoutGit]),
    ...(manifest.gitHooks ? checkGitHooks(place, workspace, record?.gitHooks === true) : []),
    ...findIgnored(place, filesToCommit(place, manifest)),
  ];
}
