import fs from "node:fs";
import path from "node:path";
import { type Action, mapPaths } from "../../../core/action.ts";
import { bestEffort } from "../../../lib/debug.ts";
import { readJson, readStart } from "../../../lib/read.ts";
import { clip, counted } from "../../../lib/text.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { resolveUserPath } from "../../../workspace/paths.ts";
import { GUARD_DIR } from "../../../workspace/root.ts";
import type { Run } from "../loop/run.ts";
import { type Forge, outputFolder, runFolder } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import { readyMark } from "./pool.ts";

const NOT_OUTPUTS = new Set([".git", GUARD_DIR, "node_modules", ".venv", "__pycache__", "settings.local.json"]);
const MAX_FILES = 200;
const MAX_BYTES = 20_000_000;
const CALLS = "calls.json";

/** Copies the files that a run wrote to `runs/<id>/files/`, as far as the limits allow, and names them. */
export function keepOutputs(forge: Forge, run: string, workdir: string): string[] {
  const since = fs.statSync(readyMark(workdir)).ctimeMs;
  const target = outputFolder(forge, run);
  fs.rmSync(runFolder(forge, run), { recursive: true, force: true });
  const kept: string[] = [];
  const folders = [""];
  let room = MAX_BYTES;
  let leftOut = 0;
  // An agent may leave anything behind, files that cannot be read included.
  for (const folder of folders) {
    for (const entry of bestEffort(() => fs.readdirSync(path.join(workdir, folder), { withFileTypes: true })) ?? []) {
      const file = path.posix.join(folder, entry.name);
      if (NOT_OUTPUTS.has(entry.name)) continue;
      if (entry.isDirectory()) folders.push(file);
      const stats = entry.isFile() ? bestEffort(() => fs.statSync(path.join(workdir, file))) : undefined;
      if (!stats || stats.ctimeMs <= since) continue;
      if (stats.size > room || kept.length >= MAX_FILES) {
        leftOut++;
        continue;
      }
      const content = bestEffort(() => fs.readFileSync(path.join(workdir, file)));
      if (!content) continue;
      fs.mkdirSync(path.join(target, folder), { recursive: true });
      fs.writeFileSync(path.join(target, file), content);
      room -= stats.size;
      kept.push(file);
    }
  }
  const limits = `A run keeps at most ${MAX_FILES} files and ${MAX_BYTES / 1e6} MB.`;
  if (leftOut)
    writeFileAtomic(
      `${target}-left-out.txt`,
      `${limits} Not kept: ${counted(leftOut, "file")}, graded all the same.\n`,
    );
  return kept;
}

/** Stores a run's tool calls with paths relative to the workdir. Commands can hold secrets, so git ignores them. */
export function keepCalls(forge: Forge, run: string, workdir: string, actions: Action[]): void {
  const local = (text: string): string => relativeText(text, [workdir]);
  const calls = actions.map((action) => mapPaths(action, local, local));
  writeFileAtomic(path.join(runFolder(forge, run), ".gitignore"), `/${CALLS}\n`);
  writeFileAtomic(path.join(runFolder(forge, run), CALLS), `${JSON.stringify({ version: 1, calls }, null, 2)}\n`);
}

/** A run's tool calls as if they had been made in the project, or undefined where the back end could not see them. */
export function readCalls(forge: Forge, run: string, home: string): Action[] | undefined {
  const { calls } = readJson<{ calls: Action[] }>(path.join(runFolder(forge, run), CALLS)) ?? {};
  const absolute = (file: string): string => resolveUserPath(file, forge.root, home);
  // The first release stored no `shell`: it kept every command as bash.
  return calls?.map((call) =>
    mapPaths(call.kind === "run" ? { ...call, shell: call.shell ?? "bash" } : call, absolute),
  );
}

const MAX_SHOWN = 3;

/** The start of the first few text files that a run wrote. A clone has none, since git ignores the runs. */
export function outputTexts(forge: Forge, { id, record }: Run, max: number): { name: string; text: string }[] {
  return record.files.slice(0, MAX_SHOWN).flatMap((name) => {
    const text = readStart(path.join(outputFolder(forge, id), name), 4 * max);
    return !text || text.includes("\0") ? [] : { name, text: clip(text.trimEnd(), max) };
  });
}
