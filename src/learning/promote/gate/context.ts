import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import { readForged } from "../from-forge.ts";
import { writtenRules } from "../policy-file.ts";
import type { Evidence } from "./runs.ts";

/** What the gate needs to test a proposed rule: the project, its written rules, and any forge's runs. */
export interface GateContext extends Project {
  written: UserRule[];
  evidence: Map<string, Evidence>;
}

export const openGate = (context: Project, forge?: string): GateContext => ({
  ...context,
  written: writtenRules(context.workspace),
  evidence: forge === undefined ? new Map() : readForged(forge, context.workspace).evidence,
});
