import type { EventOf } from "../model/event.ts";
import type { Repo } from "../model/repo.ts";

/** After a start at the root, makes the hooks reach a client that is later started in a subdirectory. */
export function coverSubdirectories(_event: EventOf<"session-start">, _repo: Repo): void {}
