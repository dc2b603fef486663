import fs from "node:fs";
import path from "node:path";
import { writeCache } from "../lib/cache.ts";
import { bestEffort } from "../lib/debug.ts";
import { shortHash } from "../lib/hash.ts";
import { appendJsonLine, parseJsonLine } from "../lib/json-lines.ts";
import { readEnd, readText } from "../lib/read.ts";
import { ensureStateDir, type StateOwner, stateDir } from "../workspace/state.ts";
import { removeExpired } from "./expire.ts";
import { repeatFinder, type Sighting } from "./repeats.ts";

/** Each type of entry, with its fields. */
interface Entries {
  /** A session event reached a hook. `id` lets that hook find its own entry. */
  sighting: Pick<Sighting, "key" | "via"> & { id: number };
  /** A shell call was about to write watched files. Their text is its attachment. */
  "before-write": { call: string };
  /** A file tool's change was judged before it was made. */
  "change-judged": { call: string };
  /** The context's size when the person was warned of it, or 0 once it has shrunk. */
  "context-warning": { tokens: number };
  /** The person was told of something that `undo` does not cover. */
  "undo-notice": { topic: string };
  /** The session tried to stop while it hosted a forge, whose state had last changed at `updated`. */
  "forge-hold": { forge: string; updated?: string };
}

/** `time` is in milliseconds. */
type Entry<Type extends keyof Entries> = Entries[Type] & { type: Type; time: number };

const VERSION = 1;
const FOLDER = "sessions";
/** Only the end of a journal is read, so that a call costs no more in a very long session. */
const MAX_READ_BYTES = 1 << 20;
/** Where release 0.1.0 kept what sessions remembered. */
const FORMER_PLACES = ["before-write", "context-v1", "arrivals-v1"];

/** What one session remembers between hook calls: an append-only file of JSON lines, which only the hook writes. */
export class Journal {
  private readonly owner: StateOwner;
  private readonly session: string;

  /** The calls of a client that names no session share one journal. */
  constructor(owner: StateOwner, session = "") {
    this.owner = owner;
    this.session = session;
  }

  /** The entries of one type, oldest first. */
  read<Type extends keyof Entries>(type: Type): Entry<Type>[] {
    const end = readEnd(this.file("jsonl"), "last", MAX_READ_BYTES);
    // Each shell call asks for a type that most sessions never write, and a long journal is slow to split.
    if (!end.includes(type)) return [];
    return end
      .toString()
      .split("\n")
      .flatMap((line) => (line.includes(type) && parseJsonLine<Entry<Type>>(line, VERSION)) || [])
      .filter((entry) => entry.type === type);
  }

  /** Throws when the entry cannot be kept. An attachment is a text too large or too private to stay in the journal. */
  append<Type extends keyof Entries>(type: Type, fields: Entries[Type], attachment?: string): void {
    const file = this.file("jsonl");
    if (!fs.existsSync(file)) {
      const dir = ensureStateDir(this.owner);
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      bestEffort(() => removeOldJournals(dir));
    }
    const entry = { v: VERSION, time: Date.now(), type, ...fields };
    if (attachment !== undefined && !writeCache(this.attachmentFile(entry), attachment))
      throw new Error(`An attachment of ${file} cannot be written.`);
    appendJsonLine(file, entry);
  }

  /** Reads an entry's attachment and removes it. */
  takeAttachment(entry: object): string | undefined {
    const text = readText(this.attachmentFile(entry));
    fs.rmSync(this.attachmentFile(entry), { force: true });
    return text;
  }

  /** Records an event, and tells whether another hook saw it first. Appends are ordered, so this needs no lock. */
  isRepeat(event: Pick<Sighting, "key" | "via">): boolean {
    const id = Math.random();
    const isRepeat = repeatFinder();
    const sightings = bestEffort(() => {
      this.append("sighting", { ...event, id });
      return this.read("sighting");
    });
    // With nowhere to write, saying a thing twice beats not saying it.
    return sightings?.some((sighting) => isRepeat(sighting) && sighting.id === id) ?? false;
  }

  /** Entries that differ only in their time, as two installs' do, share one attachment. */
  private attachmentFile(entry: object): string {
    return this.file(`${shortHash(JSON.stringify({ ...entry, time: undefined }))}.txt`);
  }

  private file(extension: string): string {
    return path.join(stateDir(this.owner), FOLDER, `${shortHash(this.session)}.${extension}`);
  }
}

function removeOldJournals(dir: string): void {
  const names = fs.readdirSync(path.join(dir, FOLDER)).filter((name) => /^[\da-f]{16}\./.test(name));
  removeExpired(
    [...names.map((name) => path.join(FOLDER, name)), ...FORMER_PLACES].map((name) => path.join(dir, name)),
  );
}
