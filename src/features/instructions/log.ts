import fs from "node:fs";
import path from "node:path";
import type { SessionEvent } from "../../core/event.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { writeCache } from "../../lib/cache.ts";
import { codeOf } from "../../lib/errors.ts";
import { appendJsonLine, writeInPlace } from "../../lib/json-lines.ts";
import { parseJson, readText } from "../../lib/read.ts";
import { RUNTIME_DIR, runningInstall } from "../../workspace/runtime.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";

export interface Load {
  version: 1;
  time: string;
  file_path: string;
  load_reason: string;
}

const NAME = "instructions_loaded.log";
export const LOG_PATH = `.claude/logs/${NAME}`;
const MAX_BYTES = 256 << 10;
const MAX_OLDER_LOADS = 1000;

const olderPart = (log: string): string => `${log}.1`;
const asLine = (load: Load): string => `${JSON.stringify(load)}\n`;

function loadsIn(text: string | undefined): Load[] {
  return (text ?? "").split("\n").flatMap((line) => {
    const load = parseJson<Load>(line);
    return typeof load?.file_path === "string" ? [load] : [];
  });
}

/** Empties the log but keeps the latest load of each kind, so that a rule which loads rarely keeps its proof. */
function rotate(log: string): void {
  const full = `${log}.full-${process.pid}`;
  try {
    fs.renameSync(log, full);
  } catch (error) {
    // Another hook process has just rotated the log.
    if (codeOf(error) === "ENOENT") return;
    throw error;
  }
  const latest = new Map<string, Load>();
  for (const load of [full, olderPart(log)].flatMap((file) => loadsIn(readText(file)).reverse())) {
    const kind = `${load.load_reason} ${load.file_path}`;
    if (!latest.has(kind) && latest.size < MAX_OLDER_LOADS) latest.set(kind, load);
  }
  writeCache(olderPart(log), [...latest.values()].reverse().map(asLine).join(""));
  fs.rmSync(full, { force: true });
}

function logInProject({ root }: Workspace): string {
  const log = path.join(root, LOG_PATH);
  const ignoreFile = path.join(path.dirname(log), ".gitignore");
  const ignored = readText(ignoreFile);
  if (!ignored?.includes(NAME)) {
    fs.mkdirSync(path.dirname(log), { recursive: true });
    writeInPlace(ignoreFile, `${ignored === undefined ? "/.gitignore" : ""}\n/${NAME}*\n`, "end");
  }
  return log;
}

export function logLoad(event: SessionEvent, { workspace }: Context): undefined {
  if (event.kind !== "instructions-loaded" || !event.file) return;
  const hasOwnInstall = workspace.kindOf(path.join(workspace.root, RUNTIME_DIR)) === "folder";
  const isGuest = !hasOwnInstall && runningInstall(workspace) !== "project";
  const log = isGuest ? path.join(ensureStateDir(workspace), NAME) : logInProject(workspace);
  if ((fs.lstatSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) rotate(log);
  appendJsonLine(log, {
    version: 1,
    time: new Date().toISOString(),
    file_path: event.file,
    load_reason: event.reason,
  } satisfies Load);
}

/** Every load on record, or undefined when there is no log. */
export function readLoads(workspace: Workspace): Load[] | undefined {
  const logs = [path.join(stateDir(workspace), NAME), path.join(workspace.root, LOG_PATH)];
  const texts = logs.flatMap((log) => [olderPart(log), log]).map(readText);
  return texts.some((text) => text !== undefined) ? texts.flatMap(loadsIn) : undefined;
}
