import type { Exception } from "../core/policy.ts";
import { DAY_MS } from "../lib/time.ts";

/** Whether an exception still applies. It lasts to the end of its `expires` day, in UTC. */
export const isLive = ({ expires }: Pick<Exception, "expires">): boolean =>
  expires === undefined || Date.now() < Date.parse(expires) + DAY_MS;
