import { type Call, parentsOf } from "../../core/call.ts";

const LOGS_IN = ["ssh", "gcloud", "vagrant"];
const ENTERS_CONTAINER = /^(?:docker|podman|nerdctl|kubectl|oc)/;

/** Whether a call runs among other people's processes: here or behind `ssh`, and not in a container. */
export function runsOnSharedMachine(call: Call): boolean {
  if (!call.remote) return true;
  const wrappers = parentsOf(call).map(({ program }) => program);
  return wrappers.some((name) => LOGS_IN.includes(name)) && !wrappers.some((name) => ENTERS_CONTAINER.test(name));
}
