import { createHash } from "node:crypto";
import path from "node:path";
import type { Env, Workspace } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { readText } from "../../lib/read.ts";
import { foldersUp, isWithin } from "../../workspace/paths.ts";
import type { Payload } from "../protocol/payload.ts";
import { actionsOf } from "../protocol/tools.ts";
import { transcriptsUnder } from "../protocol/transcript-files.ts";
import { type Recorded, type TranscriptFacts, type TranscriptFormat, textsOf } from "../protocol/transcripts.ts";
import { geminiUserDir, SHELL_ENDING, TOOLS } from "./index.ts";

/** A session does not say where it ran. The folder that holds `chats` does. */
const projectOf = (folder: string): string | undefined =>
  bestEffort(() => readText(path.join(folder, ".project_root"))?.trim());

/** Gemini appends the files that a message names with `@`, and wraps its own additions in tags. */
const ADDED = /\n?--- Content from referenced files ---[\s\S]*|<(\w+_context)>[\s\S]*?(?:<\/\1>|$)/g;
const OWN_MESSAGE = /^(?:[</]|System: |Please continue\.$|I ran the following shell command:)/;

function typedIn(message: Payload): Recorded[] {
  const content = message.get("displayContent") ?? message.get("content");
  // A tool's result is a user's message too, and the files that the tool read are among its parts.
  if (Array.isArray(content) && content.some((part) => part?.functionResponse)) return [];
  const text = textsOf(content).join("").replace(ADDED, "").trim();
  return text && !OWN_MESSAGE.test(text) ? [{ kind: "typed", id: message.hint("id"), text }] : [];
}

function resultOf(call: Payload, id: string): Recorded | undefined {
  const status = call.hint("status");
  if (status === "cancelled") return { kind: "result", id, outcome: "refused" };
  if (status !== "success" && status !== "error") return undefined;
  const [part] = Array.isArray(call.get("result")) ? call.objects("result") : [];
  const output = part?.hint("functionResponse", "response", "output") ?? "";
  const code = SHELL_ENDING.exec(output.slice(-1000))?.[1] ?? "0";
  if (code !== "0") return { kind: "result", id, outcome: "failed", error: call.hint("resultDisplay") };
  return { kind: "result", id, outcome: status === "success" ? "ran" : "blocked" };
}

function entryReader(file: string, facts: TranscriptFacts, env: Env): (entry: Payload) => Iterable<Recorded> {
  facts.startDir = [...foldersUp(path.dirname(file))].slice(0, 3).map(projectOf).find(Boolean);
  let isSubagent = false;
  // A message is written again each time that one of its calls moves on. This holds whether each call has ended.
  const ended = new Map<string, boolean>();

  function* callsIn(message: Payload): Generator<Recorded> {
    for (const call of message.has("toolCalls") ? message.objects("toolCalls") : []) {
      const id = call.text("id");
      if (!ended.has(id)) {
        ended.set(id, false);
        const where = { payload: call, cwd: facts.startDir ?? process.cwd(), env };
        yield { kind: "call", id, actions: actionsOf(TOOLS, call.text("name"), () => call.object("args"), where) };
      }
      const result = !ended.get(id) && resultOf(call, id);
      if (!result) continue;
      ended.set(id, true);
      yield result;
    }
  }

  return function* (entry) {
    if (entry.has("projectHash")) {
      isSubagent = entry.hint("kind") === "subagent";
      // A subagent's file lies in a folder that is named for its parent's session.
      facts.session = isSubagent ? path.basename(path.dirname(file)) : entry.hint("sessionId");
    }
    for (const message of entry.has("messages") ? entry.objects("messages") : [entry]) {
      facts.time = message.hint("timestamp") ?? facts.time;
      if (message.hint("type") === "user" && !isSubagent) yield* typedIn(message);
      if (message.hint("content") === "Request cancelled.") yield { kind: "interrupt" };
      yield* callsIn(message);
    }
  };
}

const folder = (workspace: Workspace): string => path.join(geminiUserDir(workspace), "tmp");

export const geminiTranscripts: TranscriptFormat = {
  folder,
  ofProject(workspace) {
    // Earlier versions named a project's folder by the hash of its path.
    const hash = createHash("sha256").update(workspace.root).digest("hex");
    return workspace.list(folder(workspace)).flatMap((name) => {
      const root = projectOf(path.join(folder(workspace), name));
      const isOwn = root ? isWithin(root, workspace.root) : name === hash;
      return isOwn ? transcriptsUnder(path.join(folder(workspace), name, "chats")) : [];
    });
  },
  recognises: (entry) =>
    entry.has("projectHash") ||
    entry.has("$set") ||
    (entry.has("id") && /^(?:user|gemini)$/.test(entry.hint("type") ?? "")),
  open: entryReader,
};
