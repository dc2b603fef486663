import path from "node:path";
import type { Workspace } from "../../../core/workspace.ts";
import { stripMarkdown } from "../../../lib/markdown.ts";
import { findImports } from "../../../lib/markdown-imports.ts";
import { projectPath, resolveUserPath, tildePath } from "../../../workspace/paths.ts";
import type { RuleFile, StartupFile } from "../../protocol/instruction-files.ts";
import { claudeUserDir } from "../settings/index.ts";
import { readRuleText } from "./frontmatter.ts";
import { isUnscoped } from "./globs.ts";
import { markdownUnder } from "./rule-files.ts";
import { exclusionsOf } from "./settings.ts";

const MEMORY_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const FALLBACKS = ["AGENTS.md", ".claude/AGENTS.md"];
const MAX_HOPS = 4;
const NOT_TEXT = /\0|\uFFFD.*\uFFFD|^%PDF/s;

/** The client drops a comment that opens a block, but keeps one that never closes. */
const dropIfClosed = (comment: string): string => (comment.endsWith("-->") ? "" : comment);

const personalFiles = (workspace: Workspace): string[] => [
  path.join(claudeUserDir(workspace), "CLAUDE.md"),
  ...markdownUnder(workspace, path.join(claudeUserDir(workspace), "rules"), new Set()),
];

/** The project's and the person's text that Claude Code loads when started at the root, with `@` imports followed. */
export function startupFiles(workspace: Workspace, rules: RuleFile[]): StartupFile[] {
  const isExcluded = exclusionsOf(workspace);
  const seen = new Set<string>();
  const loaded: StartupFile[] = [];

  function load(
    file: string,
    { hops, importedBy, deferred }: { hops: number; importedBy?: string; deferred?: boolean },
  ) {
    const source = workspace.readText(file);
    const real = workspace.realPath(file);
    if (source === undefined || seen.has(real) || isExcluded(file)) return;
    // The client skips an import that is not text, but loads an instruction file whatever it holds.
    if (importedBy && NOT_TEXT.test(source.slice(0, 64))) return;
    seen.add(real);
    const text = stripMarkdown(readRuleText(source).body, ["comment"], dropIfClosed).trim();
    const shown = tildePath(projectPath(file, workspace.root), workspace.home);
    if (text && !deferred) {
      loaded.push({ path: shown, characters: [...text].length, lines: text.split("\n").length, importedBy });
    }
    for (const { target } of hops < MAX_HOPS ? findImports(text) : []) {
      const imported = resolveUserPath(target, path.dirname(real), workspace.home);
      // The client also reads an import that ends a clause, as in "see @docs/a.md, then…".
      load(workspace.kindOf(imported) ? imported : imported.replace(/[.,;:!?)]+$/, ""), {
        hops: hops + 1,
        importedBy: shown,
      });
    }
  }

  const memory = MEMORY_FILES.filter((name) => workspace.kindOf(path.join(workspace.root, name)));
  for (const name of memory.length > 0 ? memory : FALLBACKS) load(path.join(workspace.root, name), { hops: 0 });
  // A path-scoped rule waits for its files, but what it imports does not.
  for (const rule of rules) {
    if (!rule.base) load(path.join(workspace.root, rule.path), { hops: 0, deferred: rule.scoped });
  }
  for (const file of personalFiles(workspace)) {
    load(file, { hops: 0, deferred: !isUnscoped(readRuleText(workspace.readText(file) ?? "").globs) });
  }
  return loaded;
}
