import type { HookEvent } from "../../model/event.ts";
import type { Repo } from "../../model/repo.ts";
import type { Decision } from "../../model/verdict.ts";

/** Notes that a hook fired, with its decision if it made one. Never throws. */
export function recordEvent(_repo: Repo, _event: HookEvent, _decision?: Decision): void {}

/** Leaves a trace of a fault inside a hook. Never throws. */
export function recordFault(
  _repo: Repo,
  _event: Pick<HookEvent, "agent" | "kind" | "session">,
  _error: unknown,
): void {}
