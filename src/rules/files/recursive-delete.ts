import { actor, pathInWords } from "../../analysis/wording.ts";
import { type Call, callsBefore } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { foldersUp, isWithin } from "../../workspace/paths.ts";
import { type Target, targetOf } from "./target.ts";

const FORBIDDEN: Partial<Record<Target, string>> = {
  outside: "which is outside the project",
  "project root": "which is the whole project",
  "git folder": "which takes the project's history",
  "temp folder": "a temp folder that other programs share",
};

/** Whether a path lies in a folder that its own line makes, with `mktemp`, `git worktree add` or `git clone`. */
function isMadeOnLine(file: string, call: Call, workspace: Workspace): boolean {
  const isNewRepo = (folder: string) =>
    isKnown(folder) && call.git.last("made", folder) !== undefined && !workspace.kindOf(folder);
  const isInTemp = ({ tempPath }: Call) =>
    tempPath !== undefined && (isWithin(file, tempPath) || isWithin(file, workspace.realPath(tempPath)));
  return callsBefore(call).some(isInTemp) || [...foldersUp(workspace.realPath(file))].some(isNewRepo);
}

export const recursiveDelete = defineRule({
  id: "files/recursive-delete",
  summary:
    "Recursive deletion outside the project, or of the whole project, its .git or a temp folder, cannot be undone.",
  instead:
    "Delete only named paths inside the project or inside a temp folder.\nIf the user wants this deleted, they can do it in their own terminal.",
  suspects: (word) => ["rm", "find", "rsync", "remove-item", "rmdir", "robocopy"].includes(word.toLowerCase()),
  essential: true,
  examples: {
    denies: [
      "rm -rf ~/Documents",
      "cd .. && rm -r other-project",
      "rm -rf *",
      "rm -rf .git",
      "rm -rf /tmp/*",
      "find ~/Downloads -name '*.zip' -delete",
      "rsync -a --delete dist/ ~/site/",
      `python3 -c "import os, shutil; shutil.rmtree(os.path.expanduser('~/data'))"`,
      `node -e "fs.rmSync(os.homedir() + '/data', { recursive: true })"`,
    ],
    passes: [
      "rm -rf node_modules dist",
      "rm -rf /tmp/build-*",
      'work=$(mktemp -d) && rm -rf "$work"',
      "git worktree add ../fix && rm -rf ../fix/node_modules",
      "rm ~/notes.txt",
      "find . -name __pycache__ -exec rm -rf {} +",
    ],
  },
  checkFile: (use, { workspace }, call) => {
    const target = targetOf(use, workspace);
    const why = target && FORBIDDEN[target];
    if (!why || (target === "outside" && call && isMadeOnLine(use.path, call, workspace))) return "pass";
    const what = `${use.filtered ? "files all through " : ""}${pathInWords(use.path, workspace)}`;
    return { verdict: "deny", reason: `${actor(call)} would delete ${what}, ${why}` };
  },
});
