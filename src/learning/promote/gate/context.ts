import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import { PACKS } from "../../../features/packs.ts";
import { writtenRules } from "../../../policy/compile.lazy.ts";
import { policyInput } from "../../../policy/load.ts";
import { readForged } from "../from-forge.ts";
import type { Evidence } from "./runs.ts";

/** What the gate needs to test a proposed rule: the project, its written rules, and any forge's runs. */
export interface GateContext extends Project {
  written: UserRule[];
  evidence: Map<string, Evidence>;
}

export const openGate = (context: Project, forge?: string): GateContext => ({
  ...context,
  written: writtenRules(policyInput(context.workspace, PACKS)),
  evidence: forge === undefined ? new Map() : readForged(forge, context.workspace).evidence,
});
