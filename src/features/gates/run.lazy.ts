import { pathInWords } from "../../analysis/wording.ts";
import type { GateResult, RunGate } from "../../core/gate.ts";
import { MAX_GATE_SECONDS } from "../../core/gate-limits.ts";
import type { Context } from "../../core/rule.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { decisionOf } from "../../engine/decision.ts";
import { bestEffort } from "../../lib/debug.ts";
import { messageOf } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { clipMiddle } from "../../lib/text.ts";
import { gateKey } from "../../policy/user-rules/passes.ts";
import { afterFailure, gateName } from "../../policy/user-rules/unless.ts";
import { runCommand } from "./command.ts";
import { lintChange } from "./lint.ts";
import { storeResult } from "./results.lazy.ts";

/** Claude Code hands the model at most 10,000 characters of a hook's context, and a message shows three findings. */
const MAX_SHOWN = 3000;
const REUSED =
  "This result is reused until a file changes. If the failure had another cause, run the command yourself; the rule is satisfied once it passes.";

async function runCheck(gate: RunGate, workspace: Workspace, latest: number): Promise<GateResult> {
  const { status, output: whole, fault } = await runCommand(gate, workspace.env, latest);
  const output = clipMiddle(whole, MAX_SHOWN);
  // A fault says nothing about the files, so the next call tries again.
  if (fault) return { passed: false, cause: fault, output };
  const result: GateResult =
    status === 0 ? { passed: true } : { passed: false, cause: `failed with status ${status}`, output };
  const reused = result.passed ? result : { ...result, output: `${output}\n\n${REUSED}`.trim() };
  if (gate.reuse) bestEffort(() => storeResult(gate, reused, workspace));
  return result;
}

async function runGate(gate: RunGate, workspace: Workspace, latest: number): Promise<GateResult> {
  if (gate.kind === "run") return runCheck(gate, workspace, latest);
  const result = await lintChange(gate, workspace.env, latest).catch(
    (error): GateResult => ({ passed: false, cause: `could not be run: ${messageOf(error)}` }),
  );
  return result.passed ? result : { ...result, output: clipMiddle(result.output ?? "", MAX_SHOWN) };
}

/** Runs a decision's pending gates, one after another, and keeps the findings of those that fail. */
export async function runGates(
  decision: Decision,
  { workspace }: Context,
  seconds = MAX_GATE_SECONDS,
): Promise<Decision> {
  const latest = Date.now() + seconds * 1000;
  const results = new Map<string, GateResult>();
  const failed: Finding[] = [];
  for (const { gate, ...finding } of decision.pending) {
    if (!gate) continue;
    const key = gateKey(gate) + (gate.kind === "run" ? gate.call : "");
    const linted = gate.kind === "lint" ? readText(gate.path) : undefined;
    const result = results.get(key) ?? (await runGate(gate, workspace, latest));
    results.set(key, result);
    if (gate.kind === "lint" && readText(gate.path) !== linted) {
      // A linter that fixes what it finds may have taken out what the agent just wrote, such as an import not yet used.
      const reason = `\`${gateName(gate)}\` has changed ${pathInWords(gate.path, workspace)}`;
      failed.push({ ...finding, verdict: "warn", reason, instead: "Read the file again before you edit it." });
    }
    if (!result.passed) failed.push({ ...finding, ...afterFailure(finding, result) });
  }
  return decisionOf([...decision.findings, ...failed], { ...decision, pending: [] });
}
