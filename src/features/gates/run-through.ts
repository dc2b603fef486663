import { spawnSync } from "node:child_process";
import { analyze } from "../../analysis/analyze.ts";
import { quoted } from "../../analysis/bash/quote.ts";
import type { GateResult } from "../../core/gate.ts";
import type { Project } from "../../core/project.ts";
import { UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import { gatesPassedBy } from "../../policy/user-rules/passes.ts";
import { gateName, gatesOf } from "../../policy/user-rules/unless.ts";
import { stateDir } from "../../workspace/state.ts";
import { storeResult } from "./results.lazy.ts";

/** Runs a check in this terminal, records how it went, and gives its status. It runs nothing that no rule waits for. */
export function runAndRecord(words: string[], cwd: string, project: Project): number {
  const { workspace, policy } = project;
  const command = words.map(quoted).join(" ");
  const { calls } = analyze({ kind: "run", shell: "bash", command, cwd }, workspace, policy);
  const runs = gatesPassedBy(calls, project);
  if (runs.length === 0) {
    const names = unique(policy.rules.flatMap((rule) => gatesOf(rule, workspace.root).map(gateName)));
    const known = names.length > 0 ? ` The rules wait for: ${names.join(", ")}.` : "";
    throw new UserError(`No rule requires \`${command}\`, so run it by itself.${known}`, 2);
  }
  // On Windows, npm and its like are batch files, which only a shell can start.
  const shell = process.platform === "win32";
  const [program = "", ...args] = shell ? words.map((word) => (/^[\w./:=-]+$/.test(word) ? word : `"${word}"`)) : words;
  const { status, error } = spawnSync(program, args, { cwd, env: workspace.env, stdio: "inherit", shell });
  if (error) throw new UserError(`\`${program}\` could not be started: ${error.message}`);
  const result: GateResult =
    status === 0 ? { passed: true } : { passed: false, cause: `failed with status ${status ?? 1}` };
  for (const { gate } of runs.filter((run) => result.passed || run.gate.kind === "passed")) {
    if (!storeResult(gate, result, workspace))
      throw new UserError(`The result cannot be kept in ${stateDir(workspace)}.`);
  }
  return status ?? 1;
}
