import path from "node:path";
import ignore from "ignore";
import type { GitRepo } from "../../core/git-repo.ts";
import type { GitState } from "../../core/git-state.ts";
import { memoize } from "../../lib/memoize.ts";
import { isTrue } from "../../workspace/git/config-syntax.ts";
import { foldersUp, isWithin, resolveUserPath } from "../../workspace/paths.ts";

/**
 * Tells which paths git will ignore, where git cannot be asked: the line has yet to make the repository, or to change
 * its top `.gitignore`. `added` holds the line's patterns, and `dropsTop` says that today's no longer hold.
 */
export function ignoreTest(state: GitState, repo: GitRepo, added: string[], dropsTop: boolean) {
  const { home, env, readText, kindOf } = state.workspace;
  const personal = state.config("core.excludesFile") ?? path.join(env.XDG_CONFIG_HOME || "~/.config", "git", "ignore");
  const excludes = [resolveUserPath(personal, repo.top, home), path.join(repo.commonDir, "info", "exclude")];
  const rulesIn = memoize((folder) => {
    const isTop = folder === repo.top;
    const files = [...(isTop ? excludes : []), ...(isTop && dropsTop ? [] : [path.join(folder, ".gitignore")])];
    const text = [...files.map((file) => readText(file) ?? ""), ...(isTop ? added : [])].join("\n");
    return ignore({ ignorecase: isTrue(state.config("core.ignoreCase")), allowRelativePaths: true }).add(text);
  });
  return (file: string): boolean => {
    // The nearest file with a pattern that fits decides.
    for (const folder of foldersUp(path.dirname(file))) {
      if (!isWithin(folder, repo.top)) break;
      const found = rulesIn(folder).test(path.relative(folder, file) + (kindOf(file) === "folder" ? "/" : ""));
      if (found.ignored || found.unignored) return found.ignored;
    }
    return false;
  };
}
