import { analyze } from "../../analysis/analyze.ts";
import type { Action } from "../../core/action.ts";
import type { Call } from "../../core/call.ts";
import type { EventOf, ToolResult } from "../../core/event.ts";
import type { Gate, GateResult } from "../../core/gate.ts";
import type { Project } from "../../core/project.ts";
import type { Decision } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decide } from "../../engine/decide.ts";
import { combine, decisionOf } from "../../engine/decision.ts";
import { bestEffort } from "../../lib/debug.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { gatesRunBy, waitsForCommands } from "../../policy/user-rules/passes.ts";
import { changerAfter, statusIsPassedOn } from "../../policy/user-rules/same-line.ts";
import { GateRecord } from "../../state/gate-records.ts";
import { recordFault } from "../../state/log/write.ts";
import { rulesmithIn, runningInstall } from "../../workspace/runtime.ts";
import { changedSince, snapshotOf, storeResult } from "./results.lazy.ts";

// What gates take from the agent's own calls: which checks it has run, and which files it has changed.

type ToolEvent = EventOf<"before-tool" | "after-tool">;

const MAX_SHOWN = 80;
const HIDDEN: Record<NonNullable<Call["statusHidden"]>, string> = {
  pipe: "last ran in a pipe, and that hid its status. Run it with no `|` after it",
  background: "last ran in the background, where it does not count. Run it in the foreground",
  other: "last ran on a line that hid its status. Run it alone, or joined by `&&`",
};

const lintRules = ({ policy }: Project): string[] => policy.rules.flatMap(({ id, edit }) => (edit?.run ? id : []));

/** The same before and after a call. Not every client gives a call an id, but each repeats its command or its file. */
function recordOf({ session, callId, actions }: ToolEvent, workspace: Workspace) {
  const subjects = actions.map((action) => ("path" in action ? action.path : action.kind === "run" && action.command));
  return new GateRecord(workspace, "call", session, callId ?? subjects, runningInstall(workspace));
}

/** Before a call runs: notes what its gates will need to know afterwards. */
export function noteBeforeCall(event: EventOf<"before-tool">, { calls, recheck }: Decision, project: Project): void {
  const { workspace, rules } = project;
  const ids = lintRules(project);
  const linters = rules.all.filter(({ id }) => ids.includes(id));
  if (linters.length === 0 && !waitsForCommands(project.policy)) return;
  bestEffort(() => {
    const uses = calls.flatMap(({ files }) => files);
    const written = [
      ...event.actions.flatMap((action) => (action.kind === "change" ? action.path : [])),
      ...uses.flatMap(({ path, edit }) => (edit ? path : [])),
      ...recheck,
    ];
    // A file that is moved or copied is not blamed for what it held before.
    const textOf = (file: string) =>
      workspace.readText(file) ?? workspace.readText(uses.find((use) => use.path === file)?.source ?? file) ?? "";
    const texts = written
      .filter((file) => linters.some((rule) => rule.watchesText?.(file, project)))
      .map((file) => [file, textOf(file)]);
    const snapshots = gatesRunBy(calls, project)
      .filter(({ gate, call }) => changerAfter(call, calls, gate, project))
      .map(({ gate }) => [gate.root, snapshotOf(gate, workspace)]);
    if (texts.length + snapshots.length === 0) return;
    recordOf(event, workspace).write({ texts: Object.fromEntries(texts), snapshots: Object.fromEntries(snapshots) });
  });
}

/** After a call: the linters that wait to see what it wrote. */
export function decideLinting(event: ToolEvent, project: Project): Decision {
  const ids = lintRules(project);
  if (ids.length === 0) return decisionOf([]);
  const befores = new Map<string, string | undefined>();
  for (const action of event.actions) {
    if (action.kind === "change")
      befores.set(action.path, action.edit.kind === "done" ? action.edit.before : undefined);
  }
  for (const [file, text] of Object.entries(recordOf(event, project.workspace).read()?.texts ?? {}))
    befores.set(file, text);
  const linting = { ...project, rules: project.rules.only(({ id }) => ids.includes(id)) };
  return combine(
    [...befores].map(([path, before]) => decide({ kind: "change", path, edit: { kind: "done", before } }, linting)),
  );
}

/** What to do in a client that does not say whether a command passed. */
export const runThroughAdvice = (command: string, { root }: Workspace): string =>
  `This client does not say whether a command passed, so run it as \`${rulesmithIn(root)} run -- ${command}\``;

/** Why a check that ran on a line does not count as passed, if it does not. */
function failureOf(call: Call, { exitCode, background }: Partial<ToolResult>): string | undefined {
  if (background) return HIDDEN.background;
  if (call.statusHidden || !statusIsPassedOn(call)) return HIDDEN[call.statusHidden ?? "other"];
  if (exitCode === undefined) return "last ended with no known status";
  return exitCode === 0 ? undefined : `last ran on a line that failed with status ${exitCode}`;
}

function notePasses(action: Action & { kind: "run" }, event: EventOf<"after-tool">, project: Project): void {
  const { workspace, policy } = project;
  const { calls } = analyze(action, workspace, policy);
  // cmd is not read closely enough to tell which call gives a line its status.
  const isFollowed = action.shell !== "cmd" || calls.filter(({ parent }) => !parent).length === 1;
  const resultOf = (gate: Gate, call: Call): GateResult => {
    const cause = isFollowed ? failureOf(call, event.result ?? {}) : HIDDEN.other;
    if (cause) return { passed: false, cause };
    const changer = changerAfter(call, calls, gate, project);
    const start = changer && recordOf(event, workspace).read()?.snapshots[gate.root];
    if (!changer || (start && !changedSince(start, gate, workspace))) return { passed: true };
    return {
      passed: false,
      cause: `last ran before \`${clip(oneLine(changer.text), MAX_SHOWN)}\`, and files have changed`,
    };
  };
  for (const { gate, call } of gatesRunBy(calls, project, action.command)) {
    const result = resultOf(gate, call);
    // The hook runs its own gates again rather than rely on a failure whose output it has not seen.
    if (result.passed || gate.kind === "passed") storeResult(gate, result, workspace);
  }
}

/** After a call has run: records the checks among its commands. */
export function noteAfterCall(event: EventOf<"after-tool">, project: Project): void {
  const waits = waitsForCommands(project.policy);
  try {
    for (const action of waits ? event.actions : []) if (action.kind === "run") notePasses(action, event, project);
  } catch (error) {
    // The gate stays shut, and the call's own result must still be handled.
    recordFault(project.workspace, event, error);
  }
  if (waits || lintRules(project).length > 0) recordOf(event, project.workspace).remove();
}
