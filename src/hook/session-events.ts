import { holdSession } from "../forge/hold.ts";
import { recordEvent, recordFault } from "../guard/log/write.ts";
import { coverSubdirectories } from "../install/session-start.ts";
import type { EventOf, SessionFacts, SessionReply } from "../model/event.ts";
import type { Context } from "../model/rule.ts";
import { onSessionEvent } from "../session/hooks.ts";

/** What the session hooks have to say, if anything. A fault in one is logged, and silences no other. */
export function replyToSession(event: EventOf<SessionFacts["kind"]>, context: Context): SessionReply | undefined {
  const { repo } = context;
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      recordFault(repo, event, error);
      return undefined;
    }
  };

  recordEvent(repo, event);
  if (context.policy.problem) recordFault(repo, event, context.policy.problem);
  if (event.kind === "session-start") attempt(() => coverSubdirectories(event, repo));
  const replies = [
    attempt(() => onSessionEvent(event, context)),
    event.kind === "stop" ? attempt(() => holdSession(event, repo)) : undefined,
  ];
  const joined = (part: keyof SessionReply): string => replies.flatMap((reply) => reply?.[part] || []).join("\n\n");
  const reply = { context: joined("context"), notice: joined("notice"), sendBack: joined("sendBack") };
  return Object.values(reply).some(Boolean) ? reply : undefined;
}
