import type { Action } from "../../core/action.ts";
import type { EventOf } from "../../core/event.ts";
import type { Project } from "../../core/project.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decide } from "../../engine/decide.ts";
import { decisionOf } from "../../engine/decision.ts";
import { decideWritten, editRules, rulesWatching, type Written } from "../../engine/written.ts";
import { bestEffort } from "../../lib/debug.ts";
import { shortHash } from "../../lib/hash.ts";
import { unique } from "../../lib/list.ts";
import { Journal } from "../../state/journal.ts";
import { committedText } from "../../workspace/git/blobs.ts";

type ToolEvent = EventOf<"before-tool" | "after-tool">;

/** How a file stood before a shell call. Without `before`, git's HEAD stands in. */
interface FileBefore {
  path: string;
  before?: string;
  origin?: Written["origin"];
}

/** The same before and after a call. Not every client gives a call an id, but each repeats the command. */
const callKey = ({ callId, actions }: ToolEvent): string =>
  shortHash(
    JSON.stringify([
      callId,
      actions.map((action) => (action.kind === "run" ? action.command : "path" in action && action.path)),
    ]),
  );

const isChange = (action: Action) => action.kind === "change";

/** Before a call runs: notes that its edits were judged, and how the files in `decision.recheck` stand. */
export function noteBeforeWrite(event: EventOf<"before-tool">, { recheck, calls }: Decision, project: Project): void {
  const { workspace } = project;
  if (event.actions.some(isChange))
    bestEffort(() => new Journal(workspace, event.session).append("change-judged", { call: callKey(event) }));
  const watched = unique(recheck).filter((file) => rulesWatching(file, project).length > 0);
  if (watched.length === 0) return;
  const uses = calls.flatMap((call) => call.files);
  const removed = new Set(uses.filter(({ access }) => access === "delete").map((use) => use.path));
  const origins = new Map(
    uses.filter(({ source }) => source && removed.has(source)).map((use) => [use.path, use.source]),
  );
  bestEffort(() => {
    const files = watched.map((file): FileBefore => {
      const source = origins.get(file);
      const origin = source ? { path: source, text: workspace.readText(source) ?? "" } : undefined;
      return { path: file, before: workspace.readText(file) ?? "", origin };
    });
    const journal = new Journal(workspace, event.session);
    journal.append("before-write", { call: callKey(event) }, JSON.stringify(files));
  });
}

function filesWrittenBy(runs: Action[], event: ToolEvent, project: Project): FileBefore[] {
  const journal = new Journal(project.workspace, event.session);
  const call = callKey(event);
  const noted = bestEffort((): FileBefore[] | undefined => {
    const entry = journal.read("before-write").findLast((each) => each.call === call);
    // With no attachment left, another install's hook has judged the call.
    return entry && JSON.parse(journal.takeAttachment(entry) ?? "[]");
  });
  if (noted) return noted;
  const rules = editRules(project);
  return unique(runs.flatMap((run) => decide(run, { ...project, rules }).recheck)).map((each) => ({
    path: each,
  }));
}

function judgeShellWrite({ path: file, before, origin }: FileBefore, project: Project): Finding[] {
  const after = project.workspace.readText(file) ?? "";
  const findings =
    after === before
      ? []
      : decideWritten({ path: file, edit: { kind: "done", before, after }, origin }, project).findings;
  // Putting back the committed text adds nothing to the project.
  return findings.length > 0 && after === committedText(file, project.workspace) ? [] : findings;
}

/** A second look at an edit would repeat its warning, or put a question that a person has just answered. */
function wasJudged(event: ToolEvent, { workspace }: Project): boolean {
  const call = callKey(event);
  const entries = bestEffort(() => new Journal(workspace, event.session).read("change-judged"));
  return entries?.some((entry) => entry.call === call) ?? false;
}

/** After a tool has run: applies the edit rules to what it wrote. */
export function decideAfterWrite(event: EventOf<"after-tool">, project: Project): Decision {
  const runs = event.actions.filter((action) => action.kind === "run" || (action.kind === "tool" && action.server));
  const byShell = runs.length > 0 ? filesWrittenBy(runs, event, project) : [];
  const changes = event.actions.filter(isChange);
  const byTool =
    changes.length === 0 || wasJudged(event, project)
      ? []
      : changes.map((change) => toolWrite(change, project.workspace));
  return decisionOf([
    ...byShell.flatMap((file) => judgeShellWrite(file, project)),
    ...byTool.flatMap((written) => decideWritten(written, project).findings),
  ]);
}

/** With no original text in the payload, the file on disk is set against git's HEAD. */
function toolWrite({ path: file, edit }: Action & { kind: "change" }, workspace: Workspace): Written {
  if (edit.kind === "done" || edit.kind === "delete") return { path: file, edit };
  // Where the file is not to be found, the call's own text is all there is to go by.
  return { path: file, edit: workspace.kindOf(file) ? { kind: "done" } : edit };
}
