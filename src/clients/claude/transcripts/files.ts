import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../../core/workspace.ts";
import { UserError } from "../../../lib/errors.ts";
import type { Transcript } from "../../protocol/transcripts.ts";
import { claudeUserDir } from "../settings/index.ts";

/** Claude Code cuts a folder's name here, and ends it with a hash. */
const MAX_NAME_LENGTH = 200;
const folderName = (startDir: string): string => startDir.replace(/[^a-zA-Z0-9]/g, "-");

/** Where Claude Code keeps the transcripts of sessions that began at the project's root. */
export const transcriptFolder = (workspace: Workspace): string =>
  path.join(claudeUserDir(workspace), "projects", folderName(workspace.root));

/** The transcripts of sessions that began in this project, subagents' included. */
export function projectTranscripts(workspace: Workspace): Transcript[] {
  const own = transcriptFolder(workspace);
  const start = `${path.basename(own)}-`.slice(0, MAX_NAME_LENGTH);
  return workspace.list(path.dirname(own)).flatMap((name) => {
    const folder = path.join(path.dirname(own), name);
    if (folder === own) return transcriptsAt([folder]);
    // `app-web` is the folder of both `app/web` and a project called `app-web`.
    return name.startsWith(start)
      ? transcriptsAt([folder]).map((each) => ({ ...each, onlyWithin: workspace.root }))
      : [];
  });
}

/** The named files, and every `.jsonl` file under the named folders. */
export function transcriptsAt(paths: string[]): Transcript[] {
  const files = paths.flatMap((given) => {
    const stats = fs.statSync(given, { throwIfNoEntry: false });
    if (!stats)
      throw new UserError(`${given} does not exist. Name a Claude Code transcript (.jsonl), or a folder of them.`, 2);
    return stats.isDirectory() ? filesUnder(path.resolve(given)) : path.resolve(given);
  });
  return [...new Set(files)].map((file) => ({ file, bytes: fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0 }));
}

function filesUnder(folder: string): string[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(file) : entry.name.endsWith(".jsonl") && !entry.isFIFO() ? file : [];
  });
}
