import path from "node:path";
import { pathInWords } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { findImports } from "../../lib/markdown-imports.ts";

const TEXT_FILE =
  /\.(?:mdx?|mdc|markdown|txt|rst|adoc|jsonc?|ya?ml|toml|ini|xml|csv|html|css|[cm]?[jt]sx?|gs|py|rb|go|rs|java|kt|swift|php|sh|sql|proto|graphql|prisma)$/i;
const BARE_FILES = ["README", "CONTRIBUTING", "CHANGELOG", "LICENSE", "Makefile", "Dockerfile"];

/** Whether a word after `@` names a file, and not a package, a person or a decorator. */
function namesFile(target: string, folder: string, workspace: Workspace): boolean {
  if (/^(?:\.{1,2}|~|\/home|\/Users)\/./.test(target)) return true;
  if (workspace.kindOf(path.resolve(folder, target)) === "file") return true;
  // `@/components` is a bundler's alias.
  if (target.startsWith("/")) return /\.(?:md|txt)$/.test(target);
  const scope = /^([\w-]+)\/[\w.-]+\.(?:js|css)$/.exec(target)?.[1];
  if (scope) return workspace.kindOf(path.join(folder, scope)) === "folder";
  return TEXT_FILE.test(target) || BARE_FILES.includes(path.basename(target));
}

const importsOf = (text: string) =>
  findImports(text).map(({ target, line }) => ({ target: target.replace(/[.,;:!?)。、]{1,5}$/, ""), line }));

export const newImport = defineRule({
  id: "instructions/new-import",
  summary: "An `@` import in CLAUDE.md loads a whole file into every session.",
  instead:
    "Name the file in backticks with no `@`, so that it is read when needed, or move its text to a rule with `paths:` in .claude/rules/.",
  examples: {
    denies: [
      { write: "CLAUDE.md", before: "# Notes\n", after: "# Notes\nSee @docs/style.md.\n" },
      { write: "web/CLAUDE.local.md", after: "- @~/notes/web\n" },
      { write: "CLAUDE.md", before: "@docs/a.md\n", after: "@docs/b.md\n" },
      "echo '@docs/style.md' >> CLAUDE.md",
    ],
    passes: [
      { write: "CLAUDE.md", before: "@docs/a.md\nOld\n", after: "New\n@docs/a.md\n" },
      { write: "CLAUDE.md", after: "@AGENTS.md\n" },
      { write: "CLAUDE.md", after: "Never write `@docs/a.md`. Mail ops@example.com, or ask @ops about @types/node.\n" },
      { write: "CLAUDE.md", after: "Import from @/components/ui and @/lib/utils.ts\n" },
      { write: "README.md", after: "@docs/a.md\n" },
    ],
  },
  watchesText: (file) => /^CLAUDE(?:\.local)?\.md$/i.test(path.basename(file)),
  checkText({ path: file, before, after }, { workspace }) {
    const known = new Set(importsOf(before).map(({ target }) => path.normalize(target)));
    return importsOf(after)
      .filter(({ target }) => !known.has(path.normalize(target)) && !/^(?:\.{1,2}\/)*AGENTS\.md$/.test(target))
      .filter(({ target }) => namesFile(target, path.dirname(file), workspace))
      .map(({ target, line }) => ({
        verdict: "deny",
        line,
        reason: `${pathInWords(file, workspace)}:${line} adds the import \`@${target}\`, which loads that whole file with it`,
      }));
  },
});
