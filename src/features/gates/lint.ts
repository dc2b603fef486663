import fs from "node:fs";
import path from "node:path";
import type { GateResult, RunGate } from "../../core/gate.ts";
import type { Env } from "../../core/workspace.ts";
import { readText } from "../../lib/read.ts";
import { counted } from "../../lib/text.ts";
import { type CommandResult, runCommand } from "./command.ts";
import { type LintFinding, locatedFindings, newFindings, plainFindings } from "./findings.ts";

type LintGate = RunGate & { kind: "lint" };

const PASSED: GateResult = { passed: true };

/**
 * Lints a text that is not on disk. The copy lies beside the file and keeps the start and the end of its name, so that
 * the linter picks the same settings and resolves the same imports.
 */
async function lintCopy(text: string, gate: LintGate, env: Env, latest: number): Promise<CommandResult> {
  const mark = `_rulesmith${Math.random().toString(36).slice(2, 8)}`;
  const copy = path.join(path.dirname(gate.path), path.basename(gate.path).replace(/^\.?[^.]*/, `$&${mark}`));
  fs.writeFileSync(copy, text, { flag: "wx" });
  try {
    const result = await runCommand(gate, env, latest, copy);
    return { ...result, output: result.output.replaceAll(mark, "") };
  } finally {
    fs.rmSync(copy, { force: true });
  }
}

function found(findings: LintFinding[]): GateResult {
  if (findings.length === 0) return PASSED;
  const output = findings.map(({ text }) => text).join("\n");
  return { passed: false, cause: `has ${counted(findings.length, "new finding")}`, output, line: findings[0]?.line };
}

/** Runs a linter on a changed file and, if it finds anything, on the old text too. Only what is new fails the gate. */
export async function lintChange(gate: LintGate, env: Env, latest: number): Promise<GateResult> {
  const onDisk = readText(gate.path);
  if (onDisk === undefined) return PASSED;
  const name = path.basename(gate.path);
  const after = await (gate.after === onDisk
    ? runCommand(gate, env, latest, gate.path)
    : lintCopy(gate.after, gate, env, latest));
  if (after.fault) return { passed: false, cause: after.fault, output: after.output };
  // A search exits with 0 when it finds something, and so do many linters on a warning.
  const located = locatedFindings(after.output, name);
  if (located.length === 0 && after.status === 0) return PASSED;
  if (located.length > 0 && gate.before === "") return found(located);

  const before = await lintCopy(gate.before, gate, env, latest);
  if (before.fault) return { passed: false, cause: before.fault, output: before.output };
  const old = locatedFindings(before.output, name);
  const compare = (earlier: LintFinding[], later: LintFinding[]) =>
    found(newFindings({ text: gate.before, findings: earlier }, { text: gate.after, findings: later }));
  if (located.length > 0) return compare(old, located);

  const failed: GateResult = { passed: false, cause: `failed with status ${after.status}`, output: after.output };
  // By custom, 1 means findings, and a higher status that the linter itself is broken.
  if (after.status !== 1 || (before.status === 0 && old.length === 0)) return failed;
  if (gate.before === "" && after.output !== "") return failed;
  const [earlier, later] = [plainFindings(before.output), plainFindings(after.output)];
  // With fewer lines, one that differs is only the summary.
  return later.length < earlier.length || old.length > 0 ? PASSED : compare(earlier, later);
}
