import fs from "node:fs";
import path from "node:path";
import { committedText } from "../analysis/text-change.ts";
import type { Action } from "../core/action.ts";
import type { EventOf } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { writeCache } from "../lib/cache.ts";
import { shortHash } from "../lib/hash.ts";
import { ensureStateDir, stateDir } from "../workspace/state.ts";
import { decide } from "./decide.ts";
import { decisionOf } from "./decision.ts";
import { editRules, judgeWritten, rulesWatching, type Written } from "./written.ts";

type ToolEvent = EventOf<"before-tool" | "after-tool">;

/** How files stood before a shell call. */
interface Note {
  version: 1;
  files: { path: string; before?: string; origin?: Written["origin"] }[];
}

const FOLDER = "before-write";
/** A call that the person refuses has no "after", so its note is swept away later. */
const KEPT_MS = 24 * 60 * 60 * 1000;

/** Not every client gives a call an id, but each repeats the command. */
function noteFile({ session, callId, actions }: ToolEvent, workspace: Workspace): string {
  const commands = actions.map((action) => action.kind === "run" && action.command);
  return path.join(stateDir(workspace), FOLDER, `${shortHash(JSON.stringify([session, callId, commands]))}.json`);
}

function sweep(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEPT_MS) fs.rmSync(file, { force: true });
  }
}

function readNote(file: string): Note | undefined {
  try {
    const note = JSON.parse(fs.readFileSync(file, "utf8"));
    return note.version === 1 ? note : undefined;
  } catch {
    return undefined;
  }
}

/** Before a shell call runs: notes how the files in `decision.recheck` stand. */
export function noteBeforeWrite(event: EventOf<"before-tool">, { recheck, calls }: Decision, context: Project): void {
  const { workspace } = context;
  const watched = [...new Set(recheck)].filter((file) => rulesWatching(file, context).length > 0);
  if (watched.length === 0) return;
  const uses = calls.flatMap((call) => call.files);
  const removed = new Set(uses.filter(({ access }) => access === "delete").map((use) => use.path));
  const origins = new Map(
    uses.filter(({ source }) => source && removed.has(source)).map((use) => [use.path, use.source]),
  );
  const files = watched.map((file) => {
    const source = origins.get(file);
    const origin = source ? { path: source, text: workspace.readText(source) ?? "" } : undefined;
    return { path: file, before: workspace.readText(file) ?? "", origin };
  });
  try {
    ensureStateDir(workspace);
    const file = noteFile(event, workspace);
    if (writeCache(file, JSON.stringify({ version: 1, files } satisfies Note))) sweep(path.dirname(file));
  } catch {
    // With no note, the files are compared with git's HEAD.
  }
}

function filesWrittenBy(runs: Action[], event: ToolEvent, context: Project): Note["files"] {
  const file = noteFile(event, context.workspace);
  const note = readNote(file);
  if (note) {
    // An empty note stays, so that a second install's hook does not fall back on HEAD and blame older changes.
    writeCache(file, JSON.stringify({ version: 1, files: [] } satisfies Note));
    return note.files;
  }
  const rules = editRules(context);
  return [...new Set(runs.flatMap((run) => decide(run, { ...context, rules }).recheck))].map((each) => ({
    path: each,
  }));
}

function judgeShellWrite({ path: file, before, origin }: Note["files"][number], context: Project): Finding[] {
  const after = context.workspace.readText(file) ?? "";
  const findings =
    after === before ? [] : judgeWritten({ path: file, edit: { kind: "done", before, after }, origin }, context);
  // Putting back the committed text adds nothing to the project.
  return findings.length > 0 && after === committedText(file, context.workspace) ? [] : findings;
}

/** After a tool has run: applies the edit rules to what it wrote. */
export function decideAfterWrite(event: EventOf<"after-tool">, context: Project): Decision {
  // The hook before the call has said what is wrong with the policy.
  if (context.policy.problem) return decisionOf([]);
  const runs = event.actions.filter(({ kind }) => kind === "run");
  const byShell = runs.length > 0 ? filesWrittenBy(runs, event, context) : [];
  const byTool = event.actions.flatMap((action) =>
    action.kind === "change" ? toolWrite(action, context.workspace) : [],
  );
  return decisionOf([
    ...byShell.flatMap((file) => judgeShellWrite(file, context)),
    ...byTool.flatMap((written) => judgeWritten(written, context)),
  ]);
}

/** With no original text in the payload, the file on disk is set against git's HEAD. */
function toolWrite({ path: file, edit }: Action & { kind: "change" }, workspace: Workspace): Written {
  if (edit.kind === "done" || edit.kind === "delete") return { path: file, edit };
  // Where the file is not to be found, the call's own text is all there is to go by.
  return { path: file, edit: workspace.kindOf(file) ? { kind: "done" } : edit };
}
