import type { Gate, GateResult } from "../../core/gate.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isInFileSet } from "../../policy/user-rules/conditions.ts";
import { gateKey } from "../../policy/user-rules/passes.ts";
import { GateRecord } from "../../state/gate-records.ts";
import { changedBetween, type Snapshot, takeSnapshot } from "../../workspace/snapshot.ts";

export const snapshotOf = ({ root }: Gate, workspace: Workspace): Snapshot => takeSnapshot(root, workspace);

/** Whether any of a gate's files differs from how it stood in a snapshot. */
export function changedSince(snapshot: Snapshot, gate: Gate, workspace: Workspace): boolean {
  const { root, files } = gate;
  const changed = changedBetween(snapshot, snapshotOf(gate, workspace), root, workspace);
  return changed.some((file) => !files || isInFileSet(files, file, workspace));
}

const recordOf = (gate: Gate, workspace: Workspace) => new GateRecord(workspace, "result", gateKey(gate));

/** How a gate went on the files as they are now. */
export function storedResult(gate: Gate, workspace: Workspace): GateResult | undefined {
  if (gate.kind !== "passed" && !gate.reuse) return undefined;
  const stored = recordOf(gate, workspace).read();
  return stored && !changedSince(stored.snapshot, gate, workspace) ? stored.result : undefined;
}

/** A pass stands until the files change, whatever a later try on the same files shows. False if it cannot be kept. */
export function storeResult(gate: Gate, result: GateResult, workspace: Workspace): boolean {
  if (!result.passed && storedResult(gate, workspace)?.passed) return true;
  return recordOf(gate, workspace).write({ result, snapshot: snapshotOf(gate, workspace) });
}
