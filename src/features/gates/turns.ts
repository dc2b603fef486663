import type { EventOf, SessionEvent, SessionReply } from "../../core/event.ts";
import type { Project } from "../../core/project.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import { decideMoment } from "../../engine/decide.ts";
import { decisionOf } from "../../engine/decision.ts";
import { explain } from "../../engine/message.ts";
import { rootFor } from "../../policy/user-rules/unless.ts";
import { GateRecord, removeOldGateRecords, type Turn } from "../../state/gate-records.ts";
import type { Journal } from "../../state/journal.ts";
import { runningInstall } from "../../workspace/runtime.ts";
import { changedBetween, type Snapshot, takeSnapshot } from "../../workspace/snapshot.ts";
import { noteGiven } from "./reminders.ts";

// The rules for a session's start and for the end of each turn.

/** The agent is sent back this often in a row while no file changes, and at most `MAX_REFUSALS` times in a turn. */
const MAX_UNCHANGED = 3;
const MAX_REFUSALS = 10;

const hasStopRules = ({ policy }: Project): boolean => policy.rules.some(({ stop }) => stop);

/** Each install keeps its own, since they may not run the same rules. */
const turnOf = ({ session }: SessionEvent, { workspace }: Project) =>
  new GateRecord(workspace, "turn", session, runningInstall(workspace));

/** The agent may have moved to a worktree since the session began. */
const rootOf = ({ cwd }: SessionEvent, { workspace }: Project): string =>
  rootFor({ folder: cwd }, workspace) ?? workspace.root;

/** What the `start` and `stop` rules say of an event. It changes nothing, and runs no gate. */
export function decideSessionEvent(event: SessionEvent, project: Project): Decision {
  if (event.kind === "session-start") return decideMoment({ kind: "start" }, project);
  if (event.kind !== "stop" || event.busy || !hasStopRules(project)) return decisionOf([]);
  const root = rootOf(event, project);
  const now = takeSnapshot(root, project.workspace);
  // Where the turn's start was not seen, all that is not committed counts.
  const start = turnOf(event, project).read()?.start ?? { head: now.head, differing: {} };
  return decideMoment({ kind: "stop", root, changed: changedBetween(start, now, root, project.workspace) }, project);
}

const inFull = (findings: Finding[]): string =>
  findings.map((finding) => explain({ verdict: finding.verdict, findings: [finding] })).join("\n\n");

const reminderText = ({ rule, reason, instead, output }: Finding): string =>
  output === undefined ? `${instead} (${rule})` : `${instead} (${rule}: ${reason})\n${output}`;

function countRefusal({ refusals }: Partial<Turn>, snapshot: Snapshot, root: string, { workspace }: Project) {
  const isUnchanged = refusals && changedBetween(refusals.snapshot, snapshot, root, workspace).length === 0;
  return { total: (refusals?.total ?? 0) + 1, unchanged: isUnchanged ? refusals.unchanged + 1 : 1, snapshot };
}

function endTurn(event: EventOf<"stop">, findings: Finding[], project: Project): SessionReply {
  const record = turnOf(event, project);
  const turn = record.read();
  const root = rootOf(event, project);
  const now = takeSnapshot(root, project.workspace);
  const refusals = countRefusal(turn ?? {}, now, root, project);
  // Nothing that the agent does can satisfy a rule with no `unless`, so that sends it back only once.
  const canBeMet = ({ rule }: Finding) => project.policy.rules.some(({ id, unless }) => id === rule && unless);
  const holding = findings
    .filter((finding) => finding.verdict !== "warn" && (refusals.total === 1 || canBeMet(finding)))
    .map((finding): Finding => ({ ...finding, verdict: "deny" }));
  const start = turn?.start ?? { head: now.head, differing: {} };
  const mayHold = holding.length > 0 && refusals.unchanged <= MAX_UNCHANGED && refusals.total <= MAX_REFUSALS;
  // With a count that cannot be kept, the session would be held for ever.
  if (mayHold && record.write({ start, open: true, refusals })) return { sendBack: inFull(holding) };

  record.write({ start: now, open: false });
  const unmet = holding.map(({ rule, reason }) => `⚠️ rulesmith let the agent stop, although ${reason} (${rule}).`);
  return { notice: [...unmet, inFull(findings.filter(({ verdict }) => verdict === "warn"))].join("\n").trim() };
}

/** Notes how the files stand when a turn begins. One that was cut short, or that waits for a subagent, goes on. */
function beginTurn(event: SessionEvent, project: Project): void {
  const record = turnOf(event, project);
  if (record.read()?.open) return;
  record.write({ start: takeSnapshot(rootOf(event, project), project.workspace), open: event.kind === "turn-start" });
}

/** Carries out a session event's decision, once its gates have run. */
export function applySessionRules(
  event: SessionEvent,
  decision: Decision,
  project: Project,
  journal: Journal,
): SessionReply | undefined {
  if (event.kind === "instructions-loaded") return undefined;
  // Of two installs that see one event, the first to find a thing says it.
  const isNew = ({ rule }: Finding) => !journal.isRepeat({ key: `${event.kind} ${rule}`, via: event.hook.id });
  const findings = decision.findings.filter(isNew);
  if (event.kind === "stop") {
    if (event.busy || !hasStopRules(project) || (findings.length === 0 && decision.findings.length > 0))
      return undefined;
    noteGiven(decision, event, project);
    return endTurn(event, findings, project);
  }
  if (event.kind === "session-start") removeOldGateRecords(project.workspace);
  if (hasStopRules(project)) beginTurn(event, project);
  noteGiven(decision, event, project);
  return { context: findings.map(reminderText).join("\n\n") };
}
