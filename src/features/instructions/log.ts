import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { writeCache } from "../../lib/cache.ts";
import { codeOf } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";
import { hasOwnInstall, isUserRuntime } from "../session/installs.ts";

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
const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = fs.constants;

const olderPart = (log: string): string => `${log}.1`;
const asLine = (load: Load): string => `${JSON.stringify(load)}\n`;

/** A link that came with a clone must not lead the write to another file. */
function append(file: string, text: string): void {
  const descriptor = fs.openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
  try {
    fs.writeSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

function loadsIn(text: string | undefined): Load[] {
  return (text ?? "").split("\n").flatMap((line) => {
    try {
      const load = JSON.parse(line) as Load;
      return typeof load.file_path === "string" ? [load] : [];
    } catch {
      return [];
    }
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
    append(ignoreFile, `${ignored === undefined ? "/.gitignore" : ""}\n/${NAME}*\n`);
  }
  return log;
}

export function logLoad(workspace: Workspace, { file, reason }: { file: string; reason: string }): void {
  const isGuest = !hasOwnInstall(workspace) && isUserRuntime(workspace);
  const log = isGuest ? path.join(ensureStateDir(workspace), NAME) : logInProject(workspace);
  if ((fs.lstatSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) rotate(log);
  append(log, asLine({ version: 1, time: new Date().toISOString(), file_path: file, load_reason: reason }));
}

/** Every load on record, or undefined when there is no log. */
export function readLoads(workspace: Workspace): Load[] | undefined {
  const logs = [path.join(stateDir(workspace), NAME), path.join(workspace.root, LOG_PATH)];
  const texts = logs.flatMap((log) => [olderPart(log), log]).map(readText);
  return texts.some((text) => text !== undefined) ? texts.flatMap(loadsIn) : undefined;
}
