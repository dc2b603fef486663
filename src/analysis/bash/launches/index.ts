import type { Call } from "../../../core/call.ts";
import type { Frame, Launch, Stream } from "../reading.ts";
import { batchLaunches } from "./batches.ts";
import { oneLinerOf } from "./one-liners.ts";
import { shellLaunches } from "./shells.ts";
import { policyLaunches, wrapperLaunches } from "./wrappers.ts";

/** What a call runs in turn. `substituted` is what a `<(…)` among its words prints. */
export function launchesOf(call: Call, frame: Frame, substituted: Stream | undefined): Launch[] {
  const { lookups } = frame.reading;
  const own =
    shellLaunches(call, substituted) ??
    batchLaunches(call, frame.input) ??
    wrapperLaunches(call, frame.state.cwd) ??
    lookups.expand(call) ??
    oneLinerOf(call)?.launches ??
    [];
  // A policy's wrapper adds a reading and replaces none, or calling `sudo` remote would loosen every rule.
  return [...own, ...lookups.wrappers.flatMap((wrapper) => policyLaunches(call, wrapper))];
}
