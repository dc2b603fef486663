import { findAgent } from "../agents/index.ts";
import type { EventOf, SessionReply } from "../model/event.ts";
import type { Context } from "../model/rule.ts";
import { contextWarning, forgetWarnings } from "./context-warning.ts";
import { inboxBlock } from "./inbox/block.ts";
import { isFirstLately, isFirstToAnswer } from "./installs.ts";
import { logLoad } from "./instructions/log.ts";

/** The inbox, the context warning and the instruction log. */
export function onSessionEvent(
  event: EventOf<"session-start" | "stop" | "instructions-loaded">,
  context: Context,
): SessionReply {
  const { repo } = context;
  switch (event.kind) {
    case "session-start": {
      // The context may have grown back by the next stop, which would then see no shrinking.
      if (event.source === "compact" && event.session) forgetWarnings(repo, event.session);
      const block = inboxBlock(context);
      if (!block) return {};
      const isFirst = findAgent(event.agent)?.repeatsHooks
        ? isFirstLately(repo, [event.session, block])
        : isFirstToAnswer(repo, [event.session, event.source]);
      return isFirst ? { context: block } : {};
    }
    case "stop": {
      const notice = contextWarning(event, context);
      return notice ? { notice } : {};
    }
    case "instructions-loaded":
      if (event.file && isFirstToAnswer(repo, [event.session, event.file, event.reason])) logLoad(repo, event);
      return {};
  }
}
