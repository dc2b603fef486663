import fs from "node:fs";
import { namesIn } from "../../lib/file-names.ts";
import { appendJsonLine, parseJsonLine } from "../../lib/json-lines.ts";
import { readText } from "../../lib/read.ts";
import { DAY_MS } from "../../lib/time.ts";
import type { Checkpoint } from "./format.ts";
import type { Store } from "./store.ts";

// The timeline is a row of append-only files, each named by its number and its day. Expiry removes whole files.

const VERSION = 1;
const MAX_LINES = 200;
const MAX_BYTES_STORED = 100 << 20;

export interface Page {
  file: string;
  number: number;
  day: number;
}

/** Oldest first. */
export function pagesOf(store: Store): Page[] {
  return namesIn(store.path("timeline"))
    .flatMap((name) => {
      const [, number, day] = /^(\d+)-(\d+)\.jsonl$/.exec(name) ?? [];
      return number ? { file: store.path("timeline", name), number: Number(number), day: Number(day) } : [];
    })
    .sort((a, b) => a.number - b.number || a.day - b.day);
}

const linesOf = ({ file }: Page): string[] => (readText(file) ?? "").split("\n").filter(Boolean);
const parse = (line: string): Checkpoint | [] => parseJsonLine<Checkpoint>(line, VERSION) ?? [];

export const readPage = (page: Page): Checkpoint[] => linesOf(page).flatMap(parse);

/** Oldest first. */
export const readTimeline = (store: Store): Checkpoint[] => pagesOf(store).flatMap(readPage);

/** The newest checkpoints, oldest first. */
export const readRecent = (store: Store, count: number): Checkpoint[] =>
  pagesOf(store).slice(-2).flatMap(linesOf).slice(-count).flatMap(parse);

/** Adds a checkpoint, and says whether it ended a page, which is the time to expire old ones. */
export function appendCheckpoint(store: Store, checkpoint: Checkpoint): boolean {
  const last = pagesOf(store).at(-1);
  const day = Math.floor(checkpoint.time / DAY_MS);
  const lines = last ? linesOf(last) : [];
  const bytes = lines.reduce((sum, line) => sum + Number(/"bytes":(\d+)}$/.exec(line)?.[1] ?? 0), 0);
  const goesOn = last?.day === day && lines.length < MAX_LINES && bytes < MAX_BYTES_STORED;
  fs.mkdirSync(store.path("timeline"), { recursive: true, mode: 0o700 });
  const file = goesOn ? last.file : store.path("timeline", `${(last?.number ?? 0) + 1}-${day}.jsonl`);
  appendJsonLine(file, { v: VERSION, ...checkpoint });
  return last !== undefined && !goesOn;
}
