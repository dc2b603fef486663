import { findClient } from "../../clients/index.ts";
import type { EventOf, SessionReply } from "../../core/event.ts";
import type { Context } from "../../core/rule.ts";
import { inboxBlock } from "../inbox/block.ts";
import { logLoad } from "../instructions/log.ts";
import { contextWarning, forgetWarnings } from "./context-warning.ts";
import { isFirstLately, isFirstToAnswer } from "./installs.ts";

/** The inbox, the context warning and the instruction log. */
export function onSessionEvent(
  event: EventOf<"session-start" | "stop" | "instructions-loaded">,
  context: Context,
): SessionReply {
  const { workspace } = context;
  switch (event.kind) {
    case "session-start": {
      // The context may have grown back by the next stop, which would then see no shrinking.
      if (event.source === "compact" && event.session) forgetWarnings(workspace, event.session);
      const block = inboxBlock(context);
      if (!block) return {};
      const isFirst = findClient(event.agent)?.repeatsHooks
        ? isFirstLately(workspace, [event.session, block])
        : isFirstToAnswer(workspace, [event.session, event.source]);
      return isFirst ? { context: block } : {};
    }
    case "stop": {
      const notice = contextWarning(event, context);
      return notice ? { notice } : {};
    }
    case "instructions-loaded":
      if (event.file && isFirstToAnswer(workspace, [event.session, event.file, event.reason]))
        logLoad(workspace, event);
      return {};
  }
}
