import fs from "node:fs";
import type { Env } from "../../core/workspace.ts";
import { codeOf, messageOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { readLines } from "../../lib/lines.ts";
import { isWithin } from "../../workspace/paths.ts";
import { Payload, PayloadError } from "./payload.ts";
import type { PastEvent, ReadCounts, Recorded, Transcript, TranscriptFacts, TranscriptFormat } from "./transcripts.ts";

const MAX_LINE_BYTES = 16 << 20;
const MAX_SKIPS_NAMED = 5;
const MAX_REMEMBERED = 200_000;

export interface ReadOptions {
  onRead?(bytes: number): void;
  /** Reading ends at this time, in milliseconds. */
  deadline?: number;
}

/** The text of each entry, or undefined for one that is too long. A `.json` file is one entry. */
function entryTexts({ file, bytes }: Transcript, onRead: ReadOptions["onRead"]): Iterable<string | undefined> {
  if (!file.endsWith(".json")) return readLines(file, MAX_LINE_BYTES, onRead);
  onRead?.(bytes);
  return [bytes > MAX_LINE_BYTES ? undefined : fs.readFileSync(file, "utf8")];
}

/** Reads the events out of any client's transcripts, one at a time, and counts what it could not read. */
export class TranscriptReader {
  readonly counts: ReadCounts = { lines: 0, skippedLines: 0, skips: [], unreadable: [], repeatedCalls: 0 };
  private seen = { recently: new Set<string>(), earlier: new Set<string>() };
  private readonly formats: TranscriptFormat[];
  private readonly env: Env;

  constructor(formats: TranscriptFormat[], env: Env) {
    this.formats = formats;
    this.env = env;
  }

  *events(transcripts: Transcript[], options: ReadOptions = {}): Generator<PastEvent> {
    for (const transcript of transcripts) {
      try {
        yield* this.inFile(transcript, options);
      } catch (error) {
        if (codeOf(error) === undefined) throw error;
        this.counts.unreadable.push({ transcript: transcript.file, reason: messageOf(error) });
      }
    }
  }

  private *inFile(transcript: Transcript, { onRead, deadline = Infinity }: ReadOptions): Generator<PastEvent> {
    const { file, onlyWithin } = transcript;
    const { counts } = this;
    const facts: TranscriptFacts = {};
    let read: ReturnType<TranscriptFormat["open"]> | undefined;
    let line = 0;
    if (Date.now() > deadline) return;
    for (const text of entryTexts(transcript, onRead)) {
      if (Date.now() > deadline) return;
      line++;
      if (text?.trim() === "") continue;
      counts.lines++;
      try {
        if (text === undefined) throw new PayloadError(`it is longer than ${MAX_LINE_BYTES >> 20} MB`);
        const entry = Payload.parse(text);
        read ??= this.formats.find((format) => format.recognises(entry))?.open(file, facts, this.env);
        const isElsewhere = () => onlyWithin && facts.startDir && !isWithin(facts.startDir, onlyWithin);
        for (const recorded of read?.(entry) ?? []) {
          if (isElsewhere()) return;
          if (recorded.kind === "call" && recorded.actions.length === 0) continue;
          if (this.isRepeat(recorded, facts)) continue;
          // With no folder on record, the session is taken to have run where rulesmith does.
          const { session = file, startDir = process.cwd() } = facts;
          yield { ...recorded, ...facts, session, startDir, transcript: file, line };
        }
        if (isElsewhere()) return;
      } catch (error) {
        if (!(error instanceof PayloadError)) throw error;
        if (counts.skippedLines++ < MAX_SKIPS_NAMED)
          counts.skips.push({ transcript: file, line, reason: error.message });
      }
    }
  }

  private isRepeat(recorded: Recorded, { branch }: TranscriptFacts): boolean {
    if (recorded.kind === "result" || recorded.kind === "interrupt" || recorded.id === undefined) return false;
    const key = shortHash(JSON.stringify([recorded, branch]));
    const repeat = this.seen.recently.has(key) || this.seen.earlier.has(key);
    if (repeat && recorded.kind === "call") this.counts.repeatedCalls++;
    if (this.seen.recently.size >= MAX_REMEMBERED) this.seen = { recently: new Set(), earlier: this.seen.recently };
    this.seen.recently.add(key);
    return repeat;
  }
}
