import type { HookCall } from "../clients/protocol/dialect.ts";
import type { InstalledHook } from "../core/event.ts";
import { shortHash } from "../lib/hash.ts";
import { Deadline } from "./deadline.ts";
import { type HookArguments, readArguments } from "./read-event.ts";

/** Well under the time that `init` gives each client, and enough for a machine under heavy load. */
const DEADLINE_MS = 25_000;

/** All that one hook call takes from the process that it runs in. */
export interface Invocation extends Omit<HookCall, "payload"> {
  args: HookArguments;
  hook: InstalledHook;
  input(): string;
  deadline: Deadline;
  /** Set by the resident process, which leaves session events and gates to a fresh one. */
  quickOnly?: boolean;
}

/** The part that a fresh process and the resident one make alike. */
export const invocationOf = (
  launcher: string,
  args: string[],
  request: string | undefined,
): Pick<Invocation, "args" | "hook" | "deadline"> => ({
  args: readArguments(args),
  hook: { launcher, id: shortHash([launcher, ...args].join(" ")).slice(0, 6), request },
  deadline: new Deadline(DEADLINE_MS),
});
