import type { EventOf, SessionReply } from "../model/event.ts";
import type { Context } from "../model/rule.ts";

/** The inbox, the context warning and the instruction log. */
export function onSessionEvent(
  _event: EventOf<"session-start" | "stop" | "instructions-loaded">,
  _context: Context,
): SessionReply {
  return {};
}
