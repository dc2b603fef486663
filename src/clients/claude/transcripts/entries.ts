import path from "node:path";
import type { Env } from "../../../core/workspace.ts";
import { isObject, valueAt } from "../../../lib/table.ts";
import { Payload } from "../../protocol/payload.ts";
import { type Recorded, type TranscriptFacts, textsOf } from "../../protocol/transcripts.ts";
import { actionsOfUse } from "../tools.ts";

const INTERRUPTED = "[Request interrupted by user";
const REFUSED =
  /^(?:The user doesn't want to (?:proceed|take)|Permission for this tool use was denied\. The tool use was rejected|\[Request interrupted by user)/;
const REASON_GIVEN = /\. (?:To tell you how to proceed, the|The) user said:\n([\s\S]*?)(?:\n\nNote: |$)/;
const FAILED = /^(?:Error: )?Exit code \d+\n?/;
/** Claude Code puts these in the person's messages: reminders, the editor's selection, and pasted text. */
const ADDED = /<(system-reminder|ide_\w+|pasted_content)\b[^>]*>[\s\S]*?(?:<\/\1\b[^>]*>|$)/g;
const NOT_TYPED = ["isMeta", "isSidechain", "isCompactSummary", "isVisibleInTranscriptOnly", "sourceToolUseID"];

/** What the person typed in a message. One that starts with a tag is a notification, or a local command's output. */
function typedIn(content: unknown, id: string | undefined): Recorded[] {
  const texts = textsOf(content).map((text) => text.replace(ADDED, "").trim());
  if (texts.some((text) => text.startsWith(INTERRUPTED))) return [{ kind: "interrupt" }];
  const typed = texts.map((text) => {
    if (text.startsWith("<command-")) return /<command-args>([\s\S]*)<\/command-args>/.exec(text)?.[1] ?? "";
    return /^(?:<[\w-]+[\s>]|This session is being continued from|Stop hook feedback:)/.test(text) ? "" : text;
  });
  const text = typed.filter(Boolean).join("\n");
  return text ? [{ kind: "typed", id, text }] : [];
}

function resultOf(block: Payload): Recorded[] {
  const id = block.hint("tool_use_id") ?? "";
  if (block.get("is_error") !== true) return [{ kind: "result", id, outcome: "ran" }];
  const text = textsOf(block.get("content")).join("\n");
  if (FAILED.test(text)) return [{ kind: "result", id, outcome: "failed", error: text.replace(FAILED, "") }];
  if (!REFUSED.test(text)) return [{ kind: "result", id, outcome: "blocked" }];
  return [{ kind: "result", id, outcome: "refused" }, ...typedIn(REASON_GIVEN.exec(text)?.[1], id)];
}

function isFromPerson(entry: Payload): boolean {
  const origin = entry.hint("origin", "kind") ?? entry.hint("attachment", "origin", "kind") ?? "human";
  return origin === "human" && !NOT_TYPED.some((key) => entry.get(key));
}

export function entryReader(facts: TranscriptFacts, env: Env): (entry: Payload) => Iterable<Recorded> {
  return function* (entry) {
    const cwd = entry.hint("cwd") ? path.resolve("/", entry.hint("cwd") ?? "") : undefined;
    facts.startDir ??= cwd;
    facts.session = entry.hint("sessionId") ?? facts.session;
    facts.branch = entry.hint("gitBranch") || undefined;
    facts.time = entry.hint("timestamp");

    const type = entry.hint("type");
    // A progress line holds one of a subagent's messages.
    const message = valueAt(type === "progress" ? valueAt(entry.values, "data", "message") : entry.values, "message");
    const content = valueAt(message, "content");
    const blocks = (Array.isArray(content) ? content : []).filter(isObject).map((block) => new Payload(block));
    for (const block of blocks) {
      if (block.hint("type") === "tool_result") yield* resultOf(block);
      if (block.hint("type") === "tool_use" && type !== "user") {
        const actions = actionsOfUse(block, cwd ?? facts.startDir ?? process.cwd(), env);
        yield { kind: "call", id: block.hint("id"), actions };
      }
    }
    if (!isFromPerson(entry)) return;
    if (type === "user" && !blocks.some((block) => block.hint("type") === "tool_result"))
      yield* typedIn(content, entry.hint("uuid"));
    // A message that was typed while the agent worked.
    if (entry.hint("attachment", "type") === "queued_command")
      yield* typedIn(valueAt(entry.get("attachment"), "prompt"), entry.hint("uuid"));
  };
}
