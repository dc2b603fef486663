import path from "node:path";
import type { Call } from "../model/call.ts";
import type { Repo } from "../model/repo.ts";
import type { Context } from "../model/rule.ts";
import { expandGitAlias, gitOutput } from "../rules/git/lookups.ts";
import type { Launch, Lookups } from "../shell/reading.ts";
import { packageScripts } from "./package-scripts.ts";

function gitAlias(call: Call, repo: Repo): Launch[] | undefined {
  const alias = call.remote ? undefined : expandGitAlias(call, repo);
  if (!alias) return undefined;
  const key = `git ${call.subcommand}`;
  if ("script" in alias) return [{ ...alias, script: `${alias.script} "$@"`, key }];
  return [{ words: ["git", ...alias.args], key }];
}

/** The project's facts, as the shell reader asks for them. */
export function lookupsFor({ repo, policy }: Context): Lookups {
  return {
    variables: {
      HOME: repo.home,
      TMPDIR: repo.env.TMPDIR || "/tmp",
      USER: repo.env.USER || path.basename(repo.home),
      ...(repo.env.CLAUDE_PROJECT_DIR && { CLAUDE_PROJECT_DIR: repo.env.CLAUDE_PROJECT_DIR }),
    },
    wrappers: policy.wrappers,
    isFolder: (file) => repo.kindOf(file) === "folder",
    realPath: repo.realPath,
    output: (call) => (call.program === "git" ? gitOutput(call, repo) : undefined),
    expand: (call) => (call.program === "git" ? gitAlias(call, repo) : packageScripts(call, repo)),
  };
}
