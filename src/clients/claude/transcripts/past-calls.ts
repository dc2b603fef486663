import path from "node:path";
import type { Env } from "../../../core/workspace.ts";
import { codeOf, messageOf } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { readLines } from "../../../lib/lines.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { Payload, PayloadError } from "../../protocol/payload.ts";
import type { PastCall, ReadCounts, Transcript } from "../../protocol/transcripts.ts";
import { actionsOfUse } from "../tools.ts";

const MAX_LINE_BYTES = 16 << 20;
const MAX_SKIPS_NAMED = 5;
const MAX_REMEMBERED = 200_000;

/** Reads the tool calls out of transcripts, one at a time, and counts what it could not read. */
export class PastCalls {
  lines = 0;
  skippedLines = 0;
  readonly skips: ReadCounts["skips"] = [];
  readonly unreadable: ReadCounts["unreadable"] = [];
  repeatedCalls = 0;
  private seen = { recently: new Set<string>(), earlier: new Set<string>() };
  private readonly env: Env;

  constructor(env: Env) {
    this.env = env;
  }

  *in(transcripts: Transcript[], onRead?: (bytes: number) => void): Generator<PastCall> {
    for (const transcript of transcripts) {
      try {
        yield* this.inFile(transcript, onRead);
      } catch (error) {
        if (codeOf(error) === undefined) throw error;
        this.unreadable.push({ transcript: transcript.file, reason: messageOf(error) });
      }
    }
  }

  private *inFile({ file, onlyWithin }: Transcript, onRead?: (bytes: number) => void): Generator<PastCall> {
    let line = 0;
    let startDir: string | undefined;
    for (const text of readLines(file, MAX_LINE_BYTES, onRead)) {
      line++;
      if (text?.trim() === "") continue;
      this.lines++;
      try {
        if (text === undefined) throw new PayloadError(`it is longer than ${MAX_LINE_BYTES >> 20} MB`);
        const entry = Payload.parse(text);
        const cwd = entry.hint("cwd");
        startDir ??= cwd && path.resolve("/", cwd);
        if (onlyWithin && startDir && !isWithin(startDir, onlyWithin)) return;
        const branch = entry.hint("gitBranch") || undefined;
        for (const use of toolUses(entry)) {
          // With no folder on record, the call is taken to have been made where `replay` is.
          const here = cwd ? path.resolve("/", cwd) : (startDir ?? process.cwd());
          const actions = actionsOfUse(use, here, this.env);
          if (actions.length === 0 || this.isRepeat(use.hint("id"), [branch, actions])) continue;
          yield { actions, startDir: startDir || here, branch, time: entry.hint("timestamp"), transcript: file, line };
        }
      } catch (error) {
        if (!(error instanceof PayloadError)) throw error;
        if (this.skippedLines++ < MAX_SKIPS_NAMED) this.skips.push({ transcript: file, line, reason: error.message });
      }
    }
  }

  private isRepeat(id: string | undefined, call: unknown): boolean {
    if (id === undefined) return false;
    const key = shortHash(id + JSON.stringify(call));
    const repeat = this.seen.recently.has(key) || this.seen.earlier.has(key);
    if (repeat) this.repeatedCalls++;
    if (this.seen.recently.size >= MAX_REMEMBERED) this.seen = { recently: new Set(), earlier: this.seen.recently };
    this.seen.recently.add(key);
    return repeat;
  }
}

type Message = { message?: { content?: unknown } } | undefined;

/** The `tool_use` blocks of an assistant's line, or of a subagent's message inside a progress line. */
function toolUses(entry: Payload): Payload[] {
  const type = entry.hint("type");
  const nested = type === "progress" ? (entry.get("data") as { message?: Message } | undefined)?.message : undefined;
  const content = (type === "assistant" ? ({ message: entry.get("message") } as Message) : nested)?.message?.content;
  return Array.isArray(content)
    ? content.filter((block) => block?.type === "tool_use").map((block) => new Payload(block))
    : [];
}
