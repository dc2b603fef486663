import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { shortHash } from "../../lib/hash.ts";
import { appendJsonLine, parseJsonLine } from "../../lib/json-lines.ts";
import { readText } from "../../lib/read.ts";
import { userStateDir } from "../../lib/user-folders.ts";
import { logOwner } from "../../state/log/location.ts";

const VERSION = 1;

/** The answers are the person's own. They lie outside the project, so they hold before and after `init`, and in its worktrees. */
const fileOf = (workspace: Workspace): string =>
  path.join(userStateDir(workspace.env), "learn", `${shortHash(logOwner(workspace).root)}.jsonl`);

/** The keys of the proposals, and of their excerpts, that are not to be offered again. */
export const readDecided = (workspace: Workspace): Set<string> =>
  new Set(
    (readText(fileOf(workspace)) ?? "")
      .split("\n")
      .flatMap((line) => parseJsonLine<{ keys?: string[] }>(line, VERSION)?.keys ?? []),
  );

/** `summary` lets a person find the line, and delete it to see the proposal again. */
export function noteDecided(summary: string, keys: string[], workspace: Workspace): void {
  fs.mkdirSync(path.dirname(fileOf(workspace)), { recursive: true });
  appendJsonLine(fileOf(workspace), { v: VERSION, summary, keys });
}
