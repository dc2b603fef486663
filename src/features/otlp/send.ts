import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { messageOf } from "../../lib/errors.ts";
import { waitForLock } from "../../lib/lock.ts";
import { readJson } from "../../lib/read.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { UNSENT_FILE } from "../../state/log/entry.ts";
import { logOwner } from "../../state/log/location.ts";
import { logEntries } from "../../state/log/read.ts";
import { ensureStateDir } from "../../workspace/state.ts";
import { otlpSender } from "./exporter.lazy.ts";

/** For each file of the log, the last line that a collector has taken. */
interface Progress {
  version: 1;
  sent: Record<string, number>;
}

const BATCH = 500;

async function sendNew(workspace: Workspace, progressFile: string): Promise<number> {
  const send = otlpSender();
  const sent = readJson<Progress>(progressFile)?.sent ?? {};
  const waiting = [...logEntries(workspace)].filter(([, { file, line }]) => line > (sent[file] ?? 0));
  for (let start = 0; start < waiting.length; start += BATCH) {
    const batch = waiting.slice(start, start + BATCH);
    await send(batch.map(([entry]) => entry));
    for (const [, { file, line }] of batch) sent[file] = line;
    writeFileAtomic(progressFile, JSON.stringify({ version: 1, sent } satisfies Progress));
  }
  return waiting.length;
}

/** Sends the entries that no collector has taken yet, and gives their number. After a failure they wait in the log. */
export async function sendLog(workspace: Workspace): Promise<number> {
  const dir = ensureStateDir(logOwner(workspace));
  const free = waitForLock(path.join(dir, "log-send.lock"));
  try {
    const count = await sendNew(workspace, path.join(dir, "log-sent.json"));
    fs.rmSync(path.join(dir, UNSENT_FILE), { force: true });
    return count;
  } catch (error) {
    writeFileAtomic(path.join(dir, UNSENT_FILE), messageOf(error));
    throw error;
  } finally {
    free();
  }
}
