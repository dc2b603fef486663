import { knownSecrets } from "../../analysis/secrets/known.ts";
import type { ToolFacts } from "../../core/event.ts";
import type { Project } from "../../core/project.ts";
import type { Finding } from "../../core/verdict.ts";
import { firstFew } from "../../lib/text.ts";
import { mask as maskRule } from "../../rules/secrets/mask.ts";
import { maskSecrets } from "./mask.ts";
import { findSecretFiles } from "./secret-files.ts";

interface MaskedOutput {
  output: unknown;
  /** What each mask says. */
  hidden: string[];
}

/** A tool's output with its secrets masked, or undefined if it holds none. */
export function maskOutput({ actions, result }: ToolFacts, project: Project): MaskedOutput | undefined {
  if (!result?.output || !project.rules.all.includes(maskRule)) return undefined;
  const folders = actions.flatMap((action) => (action.kind === "run" ? action.cwd : []));
  const masked = maskSecrets(result.output, knownSecrets(findSecretFiles(folders, project), project));
  return masked.hidden.length > 0 ? masked : undefined;
}

/** What the agent is told with a masked output. */
export const MASK_NOTE =
  "rulesmith masked secrets in this output. Files and variables still hold the real values: refer to them by name, and never write a mask into a file.";

/** The warning for when the client has shown the output as it was. */
export const notMasked = (hidden: string[]): Finding => ({
  verdict: "warn",
  rule: maskRule.id,
  reason: `this output holds secrets that could not be masked: ${firstFew(hidden, 4)}`,
  instead: "Do not repeat them or write them anywhere. Tell the user, who may want to replace them.",
});
