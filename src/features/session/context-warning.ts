import { findClient } from "../../clients/index.ts";
import type { SessionEvent, SessionReply } from "../../core/event.ts";
import type { Context } from "../../core/rule.ts";
import type { Journal } from "../../state/journal.ts";
import { sessionRole } from "../inbox/role.ts";

/** A context loses a little between turns as thinking is dropped. Only a fall below this share is a shrinking. */
const SHRUNK = 0.9;

const rounded = (tokens: number): string => (tokens < 1000 ? String(tokens) : `${Math.floor(tokens / 1000)}k`);

/** A notice for the person, once at each step of the context's growth. */
export function warnOfLongContext(
  event: SessionEvent,
  { workspace, policy }: Context,
  journal: Journal,
): SessionReply | undefined {
  // A compaction counts as a shrinking, since the context may have grown back by the next stop.
  const isCompacted = event.kind === "session-start" && event.source === "compact";
  const transcript = event.kind === "stop" ? event.transcript : undefined;
  const tokens = isCompacted ? 0 : transcript ? findClient(event.agent)?.contextSize?.(transcript) : undefined;
  if (tokens === undefined) return undefined;
  const { warnAt, warnEvery } = policy.context;
  const warned = journal.read("context-warning").at(-1)?.tokens ?? 0;
  if (isCompacted || tokens < warnAt) {
    if (warned > 0) journal.append("context-warning", { tokens: 0 });
    return undefined;
  }
  const stepOf = (size: number): number => Math.floor((size - warnAt) / warnEvery);
  if (warned > 0 && stepOf(warned) >= stepOf(tokens) && tokens >= warned * SHRUNK) return undefined;
  journal.append("context-warning", { tokens });
  const window =
    event.kind === "stop" && event.contextWindow ? ` (the model's window is ${rounded(event.contextWindow)})` : "";
  const notice =
    `⚠️ This session's context holds ${rounded(tokens)} tokens${window}, and malformed tool calls grow likelier in long contexts. ` +
    `Have the agent leave a handover in the inbox, ${policy.inbox.folder}/ ` +
    `(rulesmith inbox send "TITLE" --to ${sessionRole(workspace, policy.inbox).name}), or start a new session.`;
  return { notice };
}
