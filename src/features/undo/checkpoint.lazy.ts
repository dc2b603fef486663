import { pastLimit, SECRET } from "../../analysis/loss/limits.ts";
import { cannotSave } from "../../analysis/loss/outcome.ts";
import { stakeOf } from "../../analysis/loss/stake.lazy.ts";
import { actor, pathInWords } from "../../analysis/wording.ts";
import { type Action, toolName } from "../../core/action.ts";
import type { EventOf, SessionEvent } from "../../core/event.ts";
import type { Project } from "../../core/project.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decisionOf } from "../../engine/decision.ts";
import { bestEffort, debug } from "../../lib/debug.ts";
import { messageOf } from "../../lib/errors.ts";
import { statOf } from "../../lib/file-names.ts";
import { shortHash } from "../../lib/hash.ts";
import { unique } from "../../lib/list.ts";
import { clip, firstFew, oneLine } from "../../lib/text.ts";
import { uncommittedWork } from "../../rules/files/uncommitted-work.ts";
import { type Checkpoint, type CheckpointCall, TooLargeError } from "../../state/checkpoints/format.ts";
import { projectStore, projectTree, storeOf, workTreeOf } from "../../state/checkpoints/project.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { look, record, type Taken } from "../../state/checkpoints/take.ts";
import { readRecent } from "../../state/checkpoints/timeline.ts";
import { Journal } from "../../state/journal.ts";
import { PROBE_SESSION } from "../../state/log/entry.ts";
import { redactCommand } from "../../state/log/redact.ts";
import { isWithin } from "../../workspace/paths.ts";
import { isWorkdir } from "../../workspace/workdir.ts";
import { changesOf, chmodsOf, isSmallEdit, reachOf, scopeOf } from "./reach.ts";

type ToolEvent = EventOf<"before-tool" | "after-tool">;

/** How far back the start of a call is looked for. Other sessions' checkpoints may lie between. */
const RECENT = 50;
const MAX_COMMAND = 300;
const MAX_PARTS = 20;

/** Doctor's probe runs nothing, and a Forge workdir is a copy that is thrown away. */
const takesNone = ({ session }: { session?: string }, { root }: Workspace): boolean =>
  session === PROBE_SESSION || isWorkdir(root);

const sessionOf = ({ session }: { session?: string }): string => session ?? "";

const keyOf = ({ callId, actions }: ToolEvent): string =>
  shortHash(
    callId ??
      JSON.stringify(
        actions.map((each) => ("command" in each ? each.command : "path" in each ? each.path : each.name)),
      ),
  );

/** The masked command. A line is masked part by part, which hides less of it. */
function describe(action: Action, { calls }: Decision, workspace: Workspace): string {
  if (action.kind === "run") {
    const parts = unique(calls.filter(({ parent }) => !parent).map(({ text, typed }) => typed ?? text));
    return (parts.length > 1 ? parts.slice(0, MAX_PARTS) : [action.command]).map(redactCommand).join("; ");
  }
  if (action.kind === "tool") return toolName(action);
  const edit = action.kind === "change" ? action.edit.kind : "read";
  return `${edit === "write" ? "Write" : edit === "delete" ? "Delete" : "Edit"} ${pathInWords(action.path, workspace)}`;
}

/** The session's last checkpoint, if the end of its call has not been seen. */
function unended(recent: Checkpoint[], session: string): Checkpoint[] {
  const last = recent.findLast((each) => each.session === session);
  return last?.call ? [last] : [];
}

/**
 * Records the work before a call that may change it. If that fails, a call that is known to destroy work becomes a
 * question, and any other runs. `notice` is for the person.
 */
export function checkpointBefore(
  event: EventOf<"before-tool">,
  decision: Decision,
  project: Project,
): { decision: Decision; notice?: string } {
  const { workspace } = project;
  if (takesNone(event, workspace)) return { decision };
  const tell = (decided: Decision, texts: [topic: string, text: string][]) => ({
    decision: decided,
    notice: decided.verdict === "pass" ? once(event, workspace, texts) : undefined,
  });
  try {
    const all = takeAll(event, decision, project);
    const failure = all.taken.flatMap(({ failures }) => failures)[0];
    const isUnsaved = ({ path, savedIn = "" }: Finding) => {
      const tree = workTreeOf(savedIn, workspace);
      return !path && (failure || !tree || (all.tooLarge && tree === projectTree(workspace)));
    };
    const cause = oneLine(failure?.message ?? all.tooLarge ?? "its repository is not a project's");
    return tell(asking(decision, decision.saves.filter(isUnsaved), cause), gapsIn(all, workspace));
  } catch (error) {
    debug(error);
    const cause = clip(oneLine(messageOf(error)), 300);
    const notice = `rulesmith: undo is off, since no checkpoint could be taken: ${cause}. Guard asks before a call that is known to destroy work.`;
    return tell(asking(decision, workAtStake(decision, project), cause), [["off", notice]]);
  }
}

interface AllTaken {
  taken: Taken[];
  /** Why the project's own work tree is not among them. */
  tooLarge?: string;
}

function takeAll(event: ToolEvent, decision: Decision, project: Project): AllTaken {
  const { workspace } = project;
  const [top, store] = [projectTree(workspace), projectStore(workspace)];
  const { trees, named, touched } = reachOf(decision, project);
  const [scope, chmods] = [scopeOf(decision, workspace), chmodsOf(decision)];
  const session = sessionOf(event);
  const take = (
    at: Store,
    tops: string[],
    files: string[],
    again = unended(readRecent(at, RECENT), session),
  ): Taken => {
    const call: CheckpointCall = {
      key: keyOf(event),
      command: clip(event.actions.map((action) => describe(action, decision, workspace)).join("; "), MAX_COMMAND),
      scope: scope?.map((file) => at.relative(file)),
      chmods: chmods.length > 0 ? chmods.map((file) => at.relative(file)) : undefined,
      kind: isSmallEdit(decision) ? "edit" : undefined,
    };
    const taken = look(at, { session, call, trees: tops, named: files, touched, again }, project);
    record(at, taken.checkpoint);
    return taken;
  };
  // Another project's work is saved in its own store, where `undo` finds it when it is run there.
  const isOurs = (tree: string) => (top && isWithin(tree, top)) || storeOf(tree, workspace).dir === store.dir;
  const ours = unique([...(top ? [top] : []), ...trees.filter(isOurs)]);
  const others = trees.filter((tree) => !isOurs(tree)).map((tree) => take(storeOf(tree, workspace), [tree], []));
  try {
    return { taken: ours.length + named.length > 0 ? [take(store, ours, named), ...others] : others };
  } catch (error) {
    // In a folder that holds many projects, for one, the files and repositories that the call names may still fit.
    const [inner, files] = [ours.filter((tree) => tree !== top), unique([...named, ...touched])];
    if (!(error instanceof TooLargeError) || pastLimit(files.map((file) => ({ stats: statOf(file) })))) throw error;
    const again = unended(readRecent(store, RECENT), session).filter(
      ({ parts }) => !parts[`files:${store.relative(top ?? "")}`],
    );
    const taken = inner.length + files.length > 0 ? [take(store, inner, files, again), ...others] : others;
    return { taken, tooLarge: error.message };
  }
}

/** The work that a call is known to destroy. Rules report all of it but overwrites, which are too common to look into. */
export function workAtStake(decision: Decision, project: Project): Finding[] {
  const { workspace, rules } = project;
  const { id: rule, instead } = uncommittedWork;
  const overwrites = rules.all.includes(uncommittedWork) && !isSmallEdit(decision) ? changesOf(decision) : [];
  const findings = overwrites.flatMap(({ use, call }) => {
    if (use.access !== "write" || use.keepsContent || call?.program === "git") return [];
    if (bestEffort(() => stakeOf(use, project).isWork) === false) return [];
    const reason = `${actor(call)} would overwrite uncommitted work in ${pathInWords(use.path, workspace)}`;
    return rules.adjust({ verdict: "ask", rule, reason, instead, path: use.path }, workspace) ?? [];
  });
  return [...decision.saves, ...findings];
}

function asking(decision: Decision, unsaved: Finding[], cause: string): Decision {
  const questions = unsaved.map((each) => ({ ...each, reason: cannotSave(each.reason, cause), savedIn: undefined }));
  const saves = decision.saves.filter((each) => !unsaved.includes(each));
  return decisionOf([...decision.findings, ...questions], { ...decision, saves });
}

/** What the person would expect `undo` to cover, and it does not. */
function gapsIn({ taken, tooLarge }: AllTaken, workspace: Workspace): [topic: string, text: string][] {
  const files = taken.flatMap(({ unsaved }) => unsaved).filter(([, why]) => why !== SECRET);
  const named = files.map(([file, why]) => `${pathInWords(file, workspace)} (${why})`);
  const failure = taken.flatMap(({ failures }) => failures)[0];
  const gaps: Record<string, string | false | undefined> = {
    wide:
      !projectTree(workspace) &&
      `undo is off in ${workspace.root}, which is not a project's folder. Only the files that a call names are saved. Start the agent in a project's folder.`,
    large: tooLarge && `undo is off, since ${tooLarge}. Only the files that a call names are saved.`,
    git: failure && `undo is off for branches, the stash and the index: ${clip(oneLine(failure.message), 300)}`,
    files:
      named.length > 0 &&
      `undo is off for ${oneLine(firstFew(named, 3))}. Guard asks before a call that is known to destroy such a file.`,
  };
  return Object.entries(gaps).flatMap(([topic, text]) => (text ? [[topic, `rulesmith: ${text}`]] : []));
}

/** The texts whose topics the session has not been told of yet. */
function once(event: ToolEvent, workspace: Workspace, texts: [topic: string, text: string][]): string | undefined {
  if (texts.length === 0) return undefined;
  const journal = new Journal(workspace, event.session);
  const told = bestEffort(() => journal.read("undo-notice").map(({ topic }) => topic)) ?? [];
  const fresh = texts.filter(([topic]) => !told.includes(topic));
  for (const [topic] of fresh) bestEffort(() => journal.append("undo-notice", { topic }));
  return fresh.map(([, text]) => text).join("\n") || undefined;
}

/** A gate runs the project's scripts, which an agent may have changed. What it does is listed under no call. */
export function checkpointBeforeGates(event: { session?: string }, project: Project): void {
  const top = projectTree(project.workspace);
  if (!top || takesNone(event, project.workspace)) return;
  const [store, session] = [projectStore(project.workspace), sessionOf(event)];
  const again = unended(readRecent(store, RECENT), session);
  bestEffort(() => record(store, look(store, { session, trees: [top], again }, project).checkpoint));
}

/** Records what a call has done, so that a person's later edits are not taken for its. */
export function checkpointAfter(event: EventOf<"after-tool">, project: Project): void {
  if (takesNone(event, project.workspace) || event.result?.background) return;
  const store = projectStore(project.workspace);
  const [key, session] = [keyOf(event), sessionOf(event)];
  const start = readRecent(store, RECENT).findLast((each) => each.session === session && each.call?.key === key);
  if (!start) return;
  record(store, look(store, { session, ends: key, trees: [], again: [start] }, project).checkpoint);
}

/** The same at the end of a turn, for a call whose own end the client did not report. */
export function checkpointAtStop(event: SessionEvent, project: Project): undefined {
  if (event.kind !== "stop" || event.busy) return;
  const store = projectStore(project.workspace);
  const session = sessionOf(event);
  const again = unended(readRecent(store, RECENT), session);
  if (again.length === 0) return;
  bestEffort(() =>
    record(store, look(store, { session, ends: again[0]?.call?.key, trees: [], again }, project).checkpoint),
  );
}
