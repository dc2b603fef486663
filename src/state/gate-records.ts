import fs from "node:fs";
import path from "node:path";
import type { GateResult } from "../core/gate.ts";
import { writeCache } from "../lib/cache.ts";
import { bestEffort } from "../lib/debug.ts";
import { shortHash } from "../lib/hash.ts";
import { listFolder, readJson } from "../lib/read.ts";
import type { Snapshot } from "../workspace/snapshot.ts";
import { ensureStateDir, type StateOwner, stateDir } from "../workspace/state.ts";
import { removeExpired } from "./expire.ts";

/** Each type of record, with its fields. */
interface Records {
  /** By gate: how it last went, and on which files. It outlives the session. */
  result: { result: GateResult; snapshot: Snapshot };
  /** By call, until it ends: the texts of the files that a linter watches, and the files that a check will start on. */
  call: { texts: Record<string, string>; snapshots: Record<string, Snapshot> };
  /** By session. `open`: the turn that began at `start` has yet to end. */
  turn: { start: Snapshot; open: boolean; refusals?: { total: number; unchanged: number; snapshot: Snapshot } };
  /** By session and rule: a reminder has been given. */
  reminder: object;
  /** By call, until it ends: the person has been asked about it. */
  question: object;
}

export type Turn = Records["turn"];

const VERSION = 1;
const FOLDER = "gates";

/** What gates remember. Each record is a file of its own, so finding one costs the same in a session of any length. */
export class GateRecord<Type extends keyof Records> {
  private readonly owner: StateOwner;
  private readonly file: string;

  constructor(owner: StateOwner, type: Type, ...key: unknown[]) {
    this.owner = owner;
    this.file = path.join(stateDir(owner), FOLDER, `${type}-${shortHash(JSON.stringify(key))}.json`);
  }

  /** A damaged record, or one of another version, counts as none. */
  read(): Records[Type] | undefined {
    const stored = readJson<{ v: number; value: Records[Type] }>(this.file);
    return stored?.v === VERSION ? stored.value : undefined;
  }

  /** False when it cannot be kept. */
  write(value: Records[Type]): boolean {
    bestEffort(() => ensureStateDir(this.owner));
    return writeCache(this.file, JSON.stringify({ v: VERSION, value }));
  }

  remove(): void {
    bestEffort(() => fs.rmSync(this.file, { force: true }));
  }
}

export function removeOldGateRecords(owner: StateOwner): void {
  const folder = path.join(stateDir(owner), FOLDER);
  const names = listFolder(folder).filter((name) => /^[a-z]+-[\da-f]{16}\.json$/.test(name));
  removeExpired(names.map((name) => path.join(folder, name)));
}
