import path from "node:path";
import type { Workspace } from "../../../core/workspace.ts";
import { unique } from "../../../lib/list.ts";
import { projectPath } from "../../../workspace/paths.ts";
import type { RuleFile } from "../../protocol/instruction-files.ts";
import { readRuleText } from "./frontmatter.ts";
import { isUnscoped, matcherOf } from "./globs.ts";
import { exclusionsOf } from "./settings.ts";

export const RULES_DIR = ".claude/rules";

export function markdownUnder(workspace: Workspace, folder: string, seen: Set<string>): string[] {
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
  return unique(["", ...nested]).flatMap((base) =>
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
