import fs from "node:fs";
import path from "node:path";
import { LIVE_FILE } from "../../state/log/entry.ts";
import { ensureStateDir, outsideStateDir, type StateOwner } from "../../workspace/state.ts";

/** Where both folders have a log, the earlier one is kept as a full file, which sorts before the others. */
function newName(name: string, to: string): string | undefined {
  if (!fs.existsSync(path.join(to, name))) return name;
  return name === LIVE_FILE ? `log-0-${Date.now()}.jsonl` : undefined;
}

/** An install moves the state folder into the project, so the log and a promote under way must move with it. */
export function carryState(owner: StateOwner): void {
  const from = outsideStateDir(owner);
  if (!fs.existsSync(from)) return;
  const to = ensureStateDir(owner);
  for (const name of fs.readdirSync(from)) {
    const moved = newName(name, to);
    if (!moved) continue;
    // The two folders may lie on different disks.
    fs.cpSync(path.join(from, name), path.join(to, moved), { recursive: true, preserveTimestamps: true });
    fs.rmSync(path.join(from, name), { recursive: true });
  }
}
