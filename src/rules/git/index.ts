import type { Pack } from "../../core/rule.ts";
import { clean } from "./clean.ts";
import { deleteBranch } from "./delete-branch.ts";
import { destroyHistory } from "./destroy-history.ts";
import { discardAll } from "./discard-all.ts";
import { discardChanges } from "./discard-changes.ts";
import { dropStash } from "./drop-stash.ts";
import { forcePush } from "./force-push.ts";
import { protectedPush } from "./protected-push.ts";
import { removeWorktree } from "./remove-worktree.ts";
import { resetHard } from "./reset-hard.ts";
import { skipHooks } from "./skip-hooks.ts";

export const gitPack: Pack = {
  name: "git",
  rules: [
    protectedPush,
    forcePush,
    resetHard,
    clean,
    discardAll,
    destroyHistory,
    discardChanges,
    dropStash,
    deleteBranch,
    removeWorktree,
    skipHooks,
  ],
};
