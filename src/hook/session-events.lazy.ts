import { findClient } from "../clients/index.ts";
import type { SessionEvent, SessionReply } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import { inboxBlock } from "../features/inbox/block.ts";
import { coverSubdirectories } from "../features/install/session-start.ts";
import { logLoad } from "../features/instructions/log.ts";
import { sendLogInBackground } from "../features/otlp/session.ts";
import { type BrokenProject, orFallback } from "../features/project.ts";
import { warnOfLongContext } from "../features/session/context-warning.ts";
import { holdSession } from "../learning/forge/hold.ts";
import { bestEffort, debug } from "../lib/debug.ts";
import { shortHash } from "../lib/hash.ts";
import { Journal } from "../state/journal.ts";
import { recordEvent, recordFault } from "../state/log/write.ts";

type Handler = (event: SessionEvent, project: Project, journal: Journal) => SessionReply | undefined;

const showInbox: Handler = ({ kind }, project) =>
  kind === "session-start" ? { context: inboxBlock(project) } : undefined;

/** Each is given every session event once, however many installs see it. */
const HANDLERS: Handler[] = [showInbox, warnOfLongContext, logLoad, holdSession, sendLogInBackground];

function isRepeat(event: SessionEvent, journal: Journal): boolean {
  const key = event.kind === "instructions-loaded" ? shortHash(`${event.reason} ${event.file}`) : event.kind;
  const mayRunTwice = event.kind === "session-start" && findClient(event.agent)?.repeatsHooks;
  // With nowhere to write, saying a thing twice beats not saying it.
  return bestEffort(() => journal.isRepeat({ key, via: mayRunTwice ? undefined : event.hook.id })) ?? false;
}

/** What the handlers have to say, if anything. A fault in one is logged, and silences no other. */
export function replyToSession(event: SessionEvent, loaded: Project | BrokenProject): SessionReply | undefined {
  const project = orFallback(loaded);
  const { workspace } = project;
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      debug(error);
      recordFault(workspace, event, error);
      return undefined;
    }
  };

  recordEvent(workspace, event);
  if ("error" in loaded) recordFault(workspace, event, loaded.error);
  // Only the project's own install does this, so it must not give way to a person's install that came first.
  if (event.kind === "session-start") attempt(() => coverSubdirectories(event, workspace));
  const journal = new Journal(workspace, event.session);
  if (isRepeat(event, journal)) return undefined;

  const replies = HANDLERS.map((handle) => attempt(() => handle(event, project, journal)));
  const joined = (part: keyof SessionReply): string => replies.flatMap((reply) => reply?.[part] || []).join("\n\n");
  const reply = { context: joined("context"), notice: joined("notice"), sendBack: joined("sendBack") };
  return Object.values(reply).some(Boolean) ? reply : undefined;
}
