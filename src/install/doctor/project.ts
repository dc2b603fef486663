import path from "node:path";
import type { Place } from "../../agents/setup.ts";
import type { Repo } from "../../model/repo.ts";
import { cloneAt } from "../clone.ts";
import { Draft } from "../draft.ts";
import { putGitHooks } from "../git-hooks.ts";
import { findIgnored } from "../ignored.ts";
import { filesToCommit } from "../init.ts";
import { keyOf, type Manifest, readCloneRecord } from "../records.ts";
import { Settings } from "../settings.ts";
import { agentsIn, localSettings } from "../site.ts";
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
          : { ...finding, mend: "Start it once at the root, or run `rulesmith doctor --fix`.", minor: true },
      ];
    }),
  );
}

function checkGitHooks(place: Place, repo: Repo, isDue: boolean): Finding[] {
  return unlessUnreadable("git-hooks", () => {
    const draft = new Draft();
    putGitHooks(draft, repo);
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
export function checkProject(place: Place, manifest: Manifest, repo: Repo, cwd: string): Finding[] {
  const clone = cloneAt(place.root);
  const record = clone && readCloneRecord(clone.record);
  const inSubdirectory = path.resolve(cwd) !== place.root;
  const withoutGit: Finding = {
    id: "subdirectory",
    problem: "A client started in a subdirectory is unguarded, as this is not the top of a git repository.",
    mend: "Start it at the root, or run `rulesmith init --user`.",
    minor: !inSubdirectory,
  };
  return [
    ...(clone ? checkSubdirectories(place, manifest, record !== undefined || inSubdirectory) : [withoutGit]),
    ...(manifest.gitHooks ? checkGitHooks(place, repo, record?.gitHooks === true) : []),
    ...findIgnored(place, filesToCommit(place, manifest)),
  ];
}
