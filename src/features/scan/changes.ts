import { isSecret } from "../../analysis/secret-files.ts";
import type { Project } from "../../core/project.ts";
import type { Finding } from "../../core/verdict.ts";
import { decideWritten, rulesWatching } from "../../engine/written.ts";
import { UserError } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { commit as commitSecret } from "../../rules/secrets/commit.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { projectPath } from "../../workspace/paths.ts";
import {
  blobTexts,
  type Checkout,
  type DiffEntry,
  diffEntries,
  forkPoint,
  headOrEmptyTree,
  resolveCommit,
  touchedFiles,
  untrackedEntries,
} from "./diff.ts";
import { pathFindings } from "./paths.ts";

/** What to scan. With neither field, everything that is not committed. */
export interface Range {
  staged?: boolean;
  base?: string;
}

export interface Scan {
  files: number;
  /** One with a `gate` stands only if that linter finds something new. */
  findings: Finding[];
}

/** How many files' texts are held in memory at once. */
const FILES_AT_ONCE = 200;

/** Git's own test for a binary file. */
const looksBinary = (text: string): boolean => text.slice(0, 8000).includes("\0");

function secretFindings(entries: DiffEntry[], context: Project): Finding[] {
  if (!context.rules.all.includes(commitSecret)) return [];
  return entries
    .filter(({ path }) => isSecret(path, context))
    .flatMap(({ path, isNew }) => {
      const name = projectPath(path, context.workspace.root);
      const reason = `${name} is a secret file, and this ${isNew ? "adds it to" : "changes it in"} the repository`;
      const instead = "Take it out with `git rm --cached`, and list it in .gitignore.";
      return (
        context.rules.adjust({ verdict: "deny", rule: commitSecret.id, reason, instead, path }, context.workspace) ?? []
      );
    });
}

function editFindings(entries: DiffEntry[], checkout: Checkout, context: Project): Finding[] {
  const watched = entries.filter(({ path }) => rulesWatching(path, context).length > 0);
  const batches = Array.from({ length: Math.ceil(watched.length / FILES_AT_ONCE) }, (_, at) =>
    watched.slice(at * FILES_AT_ONCE, (at + 1) * FILES_AT_ONCE),
  );
  return batches.flatMap((batch) => {
    const blobs = blobTexts(
      checkout,
      batch.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
    );
    return batch.flatMap(({ path, movedFrom, ...ids }) => {
      const before = blobs.get(ids.before ?? "") ?? "";
      const after =
        blobs.get(ids.after ?? "") ?? (context.workspace.kindOf(path) === "file" ? readText(path) : undefined) ?? "";
      if (looksBinary(after)) return [];
      const origin = movedFrom === undefined ? undefined : { path: movedFrom, text: before };
      const edit = { kind: "done" as const, before: origin ? "" : before, after };
      const { findings, pending } = decideWritten({ path, origin, edit }, context);
      return [...findings, ...pending];
    });
  });
}

/** Applies the edit, path and secret rules to a diff. */
export function scanChanges({ staged = false, base }: Range, context: Project): Scan {
  const { workspace } = context;
  const git = findGitRepo(workspace.root, workspace);
  if (!git) throw new UserError(`${workspace.root} is not in a git repository, so there is no diff to scan.`, 2);
  const checkout = { git, workspace };
  const untracked = staged || base !== undefined ? [] : untrackedEntries(checkout);
  const against = (commit: string): Scan => {
    const entries = [...diffEntries(checkout, commit, staged), ...untracked];
    return {
      files: entries.length,
      findings: [
        ...secretFindings(entries, context),
        ...editFindings(entries, checkout, context),
        ...pathFindings(() => touchedFiles(checkout, commit, staged, untracked), context),
      ],
    };
  };
  if (base !== undefined) return against(forkPoint(checkout, base));

  const { files, findings } = against(headOrEmptyTree(checkout));
  const merged = findings.length > 0 ? resolveCommit(checkout, "MERGE_HEAD") : undefined;
  if (!merged) return { files, findings };
  // A merge is blamed only for what neither side had.
  const theirs = against(merged).findings;
  return {
    files,
    findings: findings.filter(({ rule, path }) => theirs.some((each) => each.rule === rule && each.path === path)),
  };
}
