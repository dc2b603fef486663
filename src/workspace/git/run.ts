import { spawnSync } from "node:child_process";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Env } from "../../core/workspace.ts";
import { debug } from "../../lib/debug.ts";
import { codeOf, NO_SUCH_FILE, UserError } from "../../lib/errors.ts";
import { ownProgram } from "../../lib/own-program.ts";

/** For git on the hook's path, since the hook's deadline cannot interrupt a child process. */
export const GIT_TIMEOUT_MS = 5000;

export class GitError extends UserError {
  /** Like a system error's code, it marks a failure of the machine rather than a bug. */
  readonly code = "EGIT";
  /** Git exited with an error status, or there is no git or no such folder. It was not cut off. */
  readonly refused: boolean;

  constructor(message: string, refused: boolean) {
    super(message);
    this.refused = refused;
  }
}

/** Inside a git hook, these variables would point every run of git at the repository that the hook is for. */
export const outsideGitHook = ({ GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env }: Env): Env => env;

interface GitOptions {
  env: Env;
  /** A folder of the repository, other than its top. */
  cwd?: string;
  input?: string | Buffer;
  timeoutMs?: number;
}

/** Runs git in a repository or a folder, and gives its output. Any failure is a `GitError`, in git's own words. */
export function runGit(at: GitRepo | string, args: string[], { env, input, timeoutMs, ...where }: GitOptions): Buffer {
  const { top, options } = typeof at === "string" ? { top: at, options: [] } : at;
  const cwd = where.cwd ?? top;
  const all = ["--no-optional-locks", "-c", "core.fsmonitor=false", ...options, ...args];
  const failed = `\`git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg))}\` failed in ${cwd}`;
  if ([cwd, ...all].some((word) => word.includes("\0"))) throw new GitError(`${failed}: a word holds a NUL`, true);
  const run = spawnSync(ownProgram("git"), all, {
    cwd,
    env,
    input,
    timeout: timeoutMs,
    maxBuffer: 1 << 30,
    windowsHide: true,
  });
  if (run.status === 0) return run.stdout;
  const cause = run.stderr?.toString().trim() || run.error?.message || `it ended with ${run.signal ?? run.status}`;
  const isAbsent = NO_SUCH_FILE.includes(codeOf(run.error) ?? "");
  throw new GitError(`${failed}: ${cause}`, run.status !== null || isAbsent);
}

/** For a question that git answers by failing, such as "is this file ignored?". A timeout or a kill still throws. */
export function unlessRefused<Answer>(ask: () => Answer): Answer | undefined {
  try {
    return ask();
  } catch (error) {
    if (!(error instanceof GitError && error.refused)) throw error;
    debug(error.message);
    return undefined;
  }
}
