import path from "node:path";
import type { Workspace } from "../../../core/workspace.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { type RuleText, readRuleText } from "./frontmatter.ts";
import { isUnscoped, matcherOf } from "./globs.ts";
import { exclusionsOf } from "./settings.ts";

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

function markdownUnder(workspace: Workspace, folder: string, seen: Set<string>): string[] {
  // Links may form a loop.
  if (seen.has(workspace.realPath(folder))) return [];
  seen.add(workspace.realPath(folder));
  return workspace
    .list(folder)
    .toSorted()
    .map((name) => path.join(folder, name))
    .flatMap((file) => {
      if (workspace.kindOf(file) === "folder") return markdownUnder(workspace, file, seen);
      return file.endsWith(".md") && workspace.kindOf(file) ? [file] : [];
    });
}

/** The rules of the project, and of each folder among `files` that has rules of its own. */
export function ruleFiles(workspace: Workspace, files: string[]): RuleFile[] {
  const isExcluded = exclusionsOf(workspace);
  const nested = files.flatMap((file) => /^(.*\/)\.claude\/rules(?:\/|$)/.exec(file)?.[1] ?? []);
  return [...new Set(["", ...nested])].flatMap((base) =>
    markdownUnder(workspace, path.join(workspace.root, base, RULES_DIR), new Set()).map((file) => {
      const text = readRuleText(workspace.readText(file) ?? "");
      const scoped = !isUnscoped(text.globs);
      const dead = isExcluded(file) ? "excluded" : text.body.trim() ? undefined : "empty";
      const matches = matcherOf(text.globs);
      const covers = (name: string): boolean =>
        !dead && name.startsWith(base) && (!scoped || matches(name.slice(base.length)));
      return { ...text, path: projectPath(file, workspace.root), base, scoped, dead, covers };
    }),
  );
}
