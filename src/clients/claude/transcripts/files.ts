import path from "node:path";
import type { Workspace } from "../../../core/workspace.ts";
import { transcriptsAt } from "../../protocol/transcript-files.ts";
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
