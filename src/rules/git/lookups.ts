import type { Call } from "../../model/call.ts";
import type { Repo } from "../../model/repo.ts";

/** What a git call would print, for the everyday substitutions whose value Guard can know. */
export function gitOutput(_call: Call, _repo: Repo): string | undefined {
  return undefined;
}

/** What a git alias stands for: other arguments for git, or a shell script with its arguments and folder. */
export function expandGitAlias(
  _call: Call,
  _repo: Repo,
): { args: string[] } | { script: string; args: string[]; cwd: string } | undefined {
  return undefined;
}
