// What release 0.1.0 installed but did not write into its record.
import { wordsIn } from "../../lib/text.ts";

/** The files of its runtime, besides the launcher. */
export const FIRST_FILES = "NOTICES.txt cli.cjs policy.cjs session.cjs hook.cjs";

export const FIRST_RULES: string[] = wordsIn(`
  git/protected-push git/force-push git/reset-hard git/clean git/discard-all git/destroy-history git/discard-changes
  git/drop-stash git/delete-branch git/remove-worktree git/skip-hooks secrets/read secrets/overwrite secrets/stage
  secrets/commit files/recursive-delete files/unknown-target files/inside-git files/uncommitted-work files/disk-device
  deploy/production deploy/unnamed-target deploy/script deploy/publish data/reset data/drop data/flush data/volumes
  http/write http/pipe-to-shell instructions/new-import apps-script/script-properties apps-script/script-id
  apps-script/claspignore self/guard-files self/hook-settings self/commands self/scripts self/unguarded-agent`);

/** The `wordingDigest` of each file of its `/forge` skill. */
export const FIRST_WORDINGS: string[] = wordsIn(
  "de33e65a1dd65d0e ab3b6d115c4d5107 95649e2224916a8c 1da4975fb23a4863 ceeab994d6572bc3",
);
