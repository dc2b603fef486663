import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { Env, Workspace } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { readStart } from "../../lib/read.ts";
import { isObject } from "../../lib/table.ts";
import { isWithin } from "../../workspace/paths.ts";
import { patchActions } from "../protocol/patch.ts";
import { Payload } from "../protocol/payload.ts";
import { actionsOf, systemShell, type Tool, type Tools } from "../protocol/tools.ts";
import { transcriptsUnder } from "../protocol/transcript-files.ts";
import { type Recorded, type TranscriptFacts, type TranscriptFormat, textsOf } from "../protocol/transcripts.ts";
import { codexUserDir } from "./index.ts";

const shell: Tool = (input, make) => {
  const key = input.has("cmd") ? "cmd" : "command";
  // Earlier versions give the words of a program, which is most often `bash -lc SCRIPT`.
  const words = input.texts(key);
  const isScript = words.length === 1 || (words.length === 3 && /^-l?c$|^-Command$/.test(words[1] ?? ""));
  const command = isScript ? (words.at(-1) ?? "") : words.map(shellQuote).join(" ");
  return [make.run(command, input.optionalText("workdir"), systemShell("powershell"))];
};

/** A transcript has the names that the model uses, which are not those that hooks are given. */
const TOOLS: Tools = {
  shell: { exec_command: shell, shell_command: shell, shell },
  file: { apply_patch: (input, make) => patchActions(input.text("input"), make) },
};

const REFUSED =
  /^(?:[\w ]+ failed[^\n]{0,2000}?)?(?:rejected by user(?! approval)|aborted by user)|^(?:exec command|patch) rejected by user/;
const HEADER = /^(?:Chunk ID|Wall time|Exit code): /;
const STATUS = /^(?:Process exited with code|Exit code:) (-?\d+)$|^Process running with/m;

function resultOf(id: string, output: string): Recorded {
  const [header = "", ...rest] = output.split("\nOutput:\n");
  const [ran, code = "0"] = (HEADER.test(header) && STATUS.exec(header)) || [];
  if (ran)
    return code === "0"
      ? { kind: "result", id, outcome: "ran" }
      : { kind: "result", id, outcome: "failed", error: rest.join("") };
  if (REFUSED.test(output) || /^aborted by user/m.test(header.slice(0, 100)))
    return { kind: "result", id, outcome: "refused" };
  const isBlocked = /^(?:[\w ]+ (?:blocked by|failed|rejected)\b|failed to |unsupported call)/.test(output);
  return { kind: "result", id, outcome: isBlocked ? "blocked" : "ran" };
}

/** An editor puts the open files and the selection before this heading. */
const BEFORE_REQUEST = /^# Context from my IDE setup:[\s\S]*## My request for Codex:/;

function typedIn(event: Payload): string | undefined {
  if (event.hint("type") === "user_message") return event.hint("message");
  const isMessage = event.hint("type") === "item_completed" && event.hint("item", "type") === "UserMessage";
  return isMessage ? textsOf(event.object("item").get("content")).join("\n") : undefined;
}

function entryReader(facts: TranscriptFacts, env: Env): (entry: Payload) => Recorded[] {
  let cwd: string | undefined;
  let isSubagent = false;

  function callOf(item: Payload, input: () => Payload): Recorded {
    const namespace = item.hint("namespace")?.replace(/(?:__)?$/, "__");
    const name = (namespace?.startsWith("mcp__") ? namespace : "") + item.text("name");
    const actions = actionsOf(TOOLS, name, input, { payload: item, cwd: cwd ?? process.cwd(), env });
    return { kind: "call", id: item.hint("call_id"), actions };
  }

  return (entry) => {
    const item = entry.object("payload");
    const type = entry.hint("type");
    facts.time = entry.hint("timestamp");
    if (type === "session_meta" || type === "turn_context") cwd = item.hint("cwd") ?? cwd;
    facts.startDir ??= cwd && path.resolve("/", cwd);
    // A fork repeats its parent's record after its own.
    if (type === "session_meta" && !facts.session) {
      facts.session = item.hint("session_id") ?? item.hint("id");
      facts.branch = item.hint("git", "branch");
      isSubagent = isObject(item.get("source")) && item.object("source").has("subagent");
    }
    if (type === "event_msg" && !isSubagent) {
      if (item.hint("type") === "turn_aborted" && item.hint("reason") === "interrupted") return [{ kind: "interrupt" }];
      const text = typedIn(item)?.replace(BEFORE_REQUEST, "").trim();
      return text && !text.startsWith("<") ? [{ kind: "typed", id: item.hint("item", "id"), text }] : [];
    }
    switch (type === "response_item" && item.hint("type")) {
      case "function_call":
        return [callOf(item, () => Payload.parse(item.text("arguments"), "arguments"))];
      case "custom_tool_call":
        return [callOf(item, () => new Payload({ input: item.get("input") }))];
      case "function_call_output":
      case "custom_tool_call_output":
        return [resultOf(item.hint("call_id") ?? "", textsOf(item.get("output")).join("\n"))];
      default:
        return [];
    }
  };
}

const START_BYTES = 8192;

/** All projects' sessions share one folder, and each names its own at the start of its first line. */
function startDirOf(file: string): string | undefined {
  const quoted = /"cwd": ?("(?:[^"\\]|\\.)*")/.exec(readStart(file, START_BYTES))?.[1];
  return quoted && path.resolve("/", JSON.parse(quoted));
}

const folder = (workspace: Workspace): string => path.join(codexUserDir(workspace), "sessions");

export const codexTranscripts: TranscriptFormat = {
  folder,
  ofProject: (workspace) =>
    [folder(workspace), path.join(codexUserDir(workspace), "archived_sessions")]
      .flatMap(transcriptsUnder)
      .filter(({ file }) => {
        const startDir = bestEffort(() => startDirOf(file));
        return startDir && isWithin(startDir, workspace.root);
      }),
  recognises: (entry) => entry.has("type") && isObject(entry.get("payload")),
  open: (_file, facts, env) => entryReader(facts, env),
};
