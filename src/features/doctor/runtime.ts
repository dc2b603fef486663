import { type Place, RUNTIME_DIR, runtimeDir } from "../../clients/setup.ts";
import { VERSION } from "../../lib/build.ts";
import { keyOf, type Manifest } from "../install/records.ts";
import { digestsIn, isRunning, runningDir } from "../install/runtime.ts";
import { type Finding, fixable } from "./finding.ts";

export function checkRuntime(place: Place, manifest: Manifest): Finding[] {
  const dir = runtimeDir(place);
  const shown = keyOf(place, dir);
  const found = digestsIn(dir);
  const names = Object.keys(manifest.runtime);
  const missing = names.filter((name) => !found[name]);
  const altered = names.filter((name) => found[name] !== manifest.runtime[name]);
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
    manifest.rulesmith === VERSION ? `another build of ${VERSION}` : `${manifest.rulesmith}, and this is ${VERSION}`;
  return [fixable("runtime-stale", `The runtime is stale: ${shown} holds rulesmith ${age}.`)];
}
