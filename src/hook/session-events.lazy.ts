import { findClient } from "../clients/index.ts";
import type { SessionEvent, SessionReply } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import type { Decision } from "../core/verdict.ts";
import { decisionOf } from "../engine/decision.ts";
import { explain } from "../engine/message.ts";
import { applySessionRules, decideSessionEvent } from "../features/gates/turns.ts";
import { inboxBlock } from "../features/inbox/block.ts";
import { coverSubdirectories } from "../features/install/session-start.ts";
import { logLoad } from "../features/instructions/log.ts";
import { sendLogInBackground } from "../features/otlp/session.ts";
import { type BrokenProject, orFallback } from "../features/project.ts";
import { warnOfLongContext } from "../features/session/context-warning.ts";
import { checkpointAtStop } from "../features/undo/checkpoint.lazy.ts";
import { holdSession } from "../learning/forge/hold.ts";
import { debug } from "../lib/debug.ts";
import { messageOf } from "../lib/errors.ts";
import { shortHash } from "../lib/hash.ts";
import { Journal } from "../state/journal.ts";
import { recordEvent, recordFault } from "../state/log/write.ts";

type Handler = (event: SessionEvent, project: Project, journal: Journal) => SessionReply | undefined;

const showInbox: Handler = ({ kind }, project) =>
  kind === "session-start" ? { context: inboxBlock(project) } : undefined;

/** Each is given every session event but the start of a turn, once, however many installs see it. */
const HANDLERS: Handler[] = [showInbox, warnOfLongContext, logLoad, holdSession, sendLogInBackground, checkpointAtStop];

function isRepeat(event: SessionEvent, journal: Journal): boolean {
  const key = event.kind === "instructions-loaded" ? shortHash(`${event.reason} ${event.file}`) : event.kind;
  const mayRunTwice = event.kind === "session-start" && findClient(event.agent)?.repeatsHooks;
  return journal.isRepeat({ key, via: mayRunTwice ? undefined : event.hook.id });
}

/** What the `start` and `stop` rules say. Where they cannot be checked, that is said, and the session goes on. */
export function judgeSession(event: SessionEvent, project: Project): Decision {
  try {
    return decideSessionEvent(event, project);
  } catch (error) {
    const reason = `the policy's rules could not be checked: ${messageOf(error)}`;
    return decisionOf([{ verdict: "warn", rule: "guard/fault", reason, instead: "Run `rulesmith doctor`." }]);
  }
}

/** What the handlers have to say, if anything. A fault in one is logged, and silences no other. */
export function replyToSession(
  event: SessionEvent,
  decision: Decision,
  loaded: Project | BrokenProject,
): SessionReply | undefined {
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

  recordEvent(workspace, event, decision);
  if ("error" in loaded) recordFault(workspace, event, loaded.error);
  // Only the project's own install does this, so it must not give way to a person's install that came first.
  if (event.kind === "session-start") attempt(() => coverSubdirectories(event, workspace));
  const journal = new Journal(workspace, event.session);
  // Two installs may not hold the same rules, so each applies its own.
  const byRules: SessionReply = attempt(() => applySessionRules(event, decision, project, journal) ?? {}) ?? {
    notice: decision.verdict === "pass" ? undefined : explain(decision),
  };
  const handlers = event.kind === "turn-start" || isRepeat(event, journal) ? [] : HANDLERS;
  const replies = [byRules, ...handlers.map((handle) => attempt(() => handle(event, project, journal)))];
  const joined = (part: keyof SessionReply): string => replies.flatMap((reply) => reply?.[part] || []).join("\n\n");
  const reply = { context: joined("context"), notice: joined("notice"), sendBack: joined("sendBack") };
  return Object.values(reply).some(Boolean) ? reply : undefined;
}
