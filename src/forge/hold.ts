import type { EventOf, SessionReply } from "../model/event.ts";
import type { Repo } from "../model/repo.ts";

/** Sends a session back to work while the forge that it hosts is unfinished. */
export function holdSession(_event: EventOf<"stop">, _repo: Repo): SessionReply {
  return {};
}
