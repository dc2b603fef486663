import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { residentFolder, residentPid } from "../../workspace/resident.ts";
import { runtimeDir } from "../../workspace/runtime.ts";

export interface ResidentState {
  enabled: boolean;
  /** Set while it runs. */
  pid?: number;
}

export function residentState(scope: InstallTarget["scope"], workspace: Workspace): ResidentState {
  const { env } = workspace;
  // A project's hook entry resolves the links on the way to the project.
  const runtime = runtimeDir({ ...workspace, scope, root: workspace.realPath(workspace.root) });
  const enabled = env.RULESMITH_RESIDENT !== "0" && process.platform !== "win32";
  return { enabled, pid: residentPid(residentFolder(runtime, env)) };
}
