import type { InstallTarget } from "../../core/client-settings.ts";
import { VERSION } from "../../lib/build.ts";
import { RUNTIME_DIR, runtimeDir } from "../../workspace/runtime.ts";
import { type InstallRecord, keyOf } from "../install/records.ts";
import { digestsIn, isRunning, runningDir } from "../install/runtime.ts";
import { type Diagnosis, fixable } from "./diagnosis.ts";

export function checkRuntime(target: InstallTarget, install: InstallRecord): Diagnosis[] {
  const dir = runtimeDir(target);
  const shown = keyOf(target, dir);
  const names = Object.keys(install.runtime);
  const found = digestsIn(dir, names);
  const missing = names.filter((name) => !found[name]);
  const altered = names.filter((name) => found[name] !== install.runtime[name]);
  if (altered.length > 0) {
    const finding =
      missing.length > 0
        ? fixable("runtime-missing", `The runtime is missing: ${shown} lacks ${missing.join(", ")}.`)
        : fixable(
            "runtime-altered",
            `The runtime has been altered since it was installed: ${altered.join(", ")} in ${shown}.`,
          );
    // A runtime has no sound copy of itself.
    const fix = `Run \`git restore ${RUNTIME_DIR}\`, or \`rulesmith init\` from an installed copy of rulesmith.`;
    return [isRunning(dir) ? { ...finding, fix, fixable: false } : finding];
  }
  const running = digestsIn(runningDir());
  if (Object.keys(running).every((name) => running[name] === found[name])) return [];
  const age =
    install.rulesmith === VERSION
      ? `another build of rulesmith ${VERSION}`
      : `rulesmith ${install.rulesmith}, and this is ${VERSION}`;
  return [fixable("runtime-stale", `The runtime is stale: ${shown} holds ${age}.`)];
}
