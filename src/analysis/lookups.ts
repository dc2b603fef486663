import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import type { Lookups } from "./bash/frame.ts";
import type { GitLine } from "./git/line/index.ts";
import { expandGitAlias, gitOutput } from "./git/lookups.ts";
import { newScripts } from "./new-script.ts";
import { packageScripts } from "./package-scripts.ts";

/** The variables for Windows' folders, which Git Bash shares. */
const windowsFolders = ({ env }: Workspace): Record<string, string> =>
  Object.fromEntries(
    ["USERPROFILE", "TEMP", "TMP", "APPDATA", "LOCALAPPDATA"].flatMap((name) =>
      env[name] ? [[name, path.resolve(env[name])]] : [],
    ),
  );

/** The project's facts, as the shell reader asks for them. */
export function lookupsFor(workspace: Workspace, wrappers: Lookups["wrappers"], git: GitLine): Lookups {
  return {
    variables: {
      HOME: workspace.home,
      USERPROFILE: workspace.home,
      TMPDIR: workspace.env.TMPDIR || path.resolve(workspace.env.TEMP || "/tmp"),
      ...windowsFolders(workspace),
      USER: workspace.env.USER || path.basename(workspace.home),
      ...(workspace.env.CLAUDE_PROJECT_DIR && { CLAUDE_PROJECT_DIR: workspace.env.CLAUDE_PROJECT_DIR }),
    },
    wrappers,
    gitState: (calls, position) => git.stateAt(calls, position),
    isFolder: (file) => workspace.kindOf(file) === "folder",
    realPath: workspace.realPath,
    output: (call) => (call.program === "git" ? gitOutput(call) : undefined),
    newScript: newScripts(workspace),
    expand: (call) => (call.program === "git" ? expandGitAlias(call) : packageScripts(call, workspace)),
  };
}
