import path from "node:path";
import type { Call } from "../core/call.ts";
import type { Context } from "../core/rule.ts";
import type { Workspace } from "../core/workspace.ts";
import type { Launch, Lookups } from "./bash/reading.ts";
import { expandGitAlias, gitOutput } from "./git/lookups.ts";
import { packageScripts } from "./package-scripts.ts";

function gitAlias(call: Call, workspace: Workspace): Launch[] | undefined {
  const alias = call.remote ? undefined : expandGitAlias(call, workspace);
  if (!alias) return undefined;
  const key = `git ${call.subcommand}`;
  if ("script" in alias) return [{ ...alias, script: `${alias.script} "$@"`, key }];
  return [{ words: ["git", ...alias.args], key }];
}

/** The project's facts, as the shell reader asks for them. */
export function lookupsFor({ workspace, policy }: Context): Lookups {
  return {
    variables: {
      HOME: workspace.home,
      TMPDIR: workspace.env.TMPDIR || "/tmp",
      USER: workspace.env.USER || path.basename(workspace.home),
      ...(workspace.env.CLAUDE_PROJECT_DIR && { CLAUDE_PROJECT_DIR: workspace.env.CLAUDE_PROJECT_DIR }),
    },
    wrappers: policy.wrappers,
    isFolder: (file) => workspace.kindOf(file) === "folder",
    realPath: workspace.realPath,
    output: (call) => (call.program === "git" ? gitOutput(call, workspace) : undefined),
    expand: (call) => (call.program === "git" ? gitAlias(call, workspace) : packageScripts(call, workspace)),
  };
}
