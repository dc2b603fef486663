import path from "node:path";
import type { Repo } from "../../model/repo.ts";
import { projectPath } from "../../repo/paths.ts";
import { type RuleText, readRuleText } from "./rule-files-frontmatter.ts";
import { isUnscoped, matcherOf } from "./rule-files-globs.ts";
import { exclusionsOf } from "./rule-files-settings.ts";

export const RULES_DIR = ".claude/rules";

export interface RuleFile extends RuleText {
  /** Relative to the project. */
  path: string;
  /** The folder that its globs start from: "" for the project's own rules, else one like "packages/api/". */
  base: string;
  /** It loads only when a matching file is read. */
  scoped: boolean;
  /** Why it never loads. */
  dead?: "empty" | "excluded";
  /** Whether it is in the context once this project file has been read. */
  covers(file: string): boolean;
}

function markdownUnder(repo: Repo, folder: string, seen: Set<string>): string[] {
  // Links may form a loop.
  if (seen.has(repo.realPath(folder))) return [];
  seen.add(repo.realPath(folder));
  return repo
    .list(folder)
    .toSorted()
    .map((name) => path.join(folder, name))
    .flatMap((file) => {
      if (repo.kindOf(file) === "folder") return markdownUnder(repo, file, seen);
      return file.endsWith(".md") && repo.kindOf(file) ? [file] : [];
    });
}

/** The rules of the project, and of each folder among `files` that has rules of its own. */
export function ruleFiles(repo: Repo, files: string[]): RuleFile[] {
  const isExcluded = exclusionsOf(repo);
  const nested = files.flatMap((file) => /^(.*\/)\.claude\/rules(?:\/|$)/.exec(file)?.[1] ?? []);
  return [...new Set(["", ...nested])].flatMap((base) =>
    markdownUnder(repo, path.join(repo.root, base, RULES_DIR), new Set()).map((file) => {
      const text = readRuleText(repo.readText(file) ?? "");
      const scoped = !isUnscoped(text.globs);
      const dead = isExcluded(file) ? "excluded" : text.body.trim() ? undefined : "empty";
      const matches = matcherOf(text.globs);
      const covers = (name: string): boolean =>
        !dead && name.startsWith(base) && (!scoped || matches(name.slice(base.length)));
      return { ...text, path: projectPath(file, repo.root), base, scoped, dead, covers };
    }),
  );
}
