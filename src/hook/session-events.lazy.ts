import type { EventOf, SessionFacts, SessionReply } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import { coverSubdirectories } from "../features/install/session-start.ts";
import { onSessionEvent } from "../features/session/hooks.ts";
import { holdSession } from "../learning/forge/hold.ts";
import { recordEvent, recordFault } from "../state/log/write.ts";

/** What the session hooks have to say, if anything. A fault in one is logged, and silences no other. */
export function replyToSession(event: EventOf<SessionFacts["kind"]>, context: Project): SessionReply | undefined {
  const { workspace } = context;
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      recordFault(workspace, event, error);
      return undefined;
    }
  };

  recordEvent(workspace, event);
  if (context.policy.problem) recordFault(workspace, event, context.policy.problem);
  if (event.kind === "session-start") attempt(() => coverSubdirectories(event, workspace));
  const replies = [
    attempt(() => onSessionEvent(event, context)),
    event.kind === "stop" ? attempt(() => holdSession(event, workspace)) : undefined,
  ];
  const joined = (part: keyof SessionReply): string => replies.flatMap((reply) => reply?.[part] || []).join("\n\n");
  const reply = { context: joined("context"), notice: joined("notice"), sendBack: joined("sendBack") };
  return Object.values(reply).some(Boolean) ? reply : undefined;
}
