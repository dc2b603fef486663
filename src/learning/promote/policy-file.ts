import fs from "node:fs";
import { createTwoFilesPatch } from "diff";
import type { UserRule } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import { BUILT_IN_IDS } from "../../features/packs.ts";
import { UserError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { packOf } from "../../lib/rule-id.ts";
import { withLf, withoutBom } from "../../lib/text-file.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { compilePolicy } from "../../policy/compile.ts";
import { addEntries } from "../../policy/edit.ts";
import { policyLock, projectPolicyFile } from "../../policy/files.ts";
import { readLayer } from "../../policy/layer.ts";
import { readSources } from "../../policy/load.ts";
import { POLICY_VERSION, type RuleEntry } from "../../policy/schema.ts";
import { projectPath } from "../../workspace/paths.ts";

/** The policy's text before and after promoted rules are added. */
export interface PolicyChange {
  /** Relative to the project. */
  file: string;
  before: string | undefined;
  after: string;
  diff: string;
}

const optionsFor = ({ home, root }: Workspace) => ({ ruleIds: BUILT_IN_IDS, home, root });

/** A file's text with its byte-order mark, which an edit must keep. */
const rawText = (file: string): string | undefined => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined);

/** Every rule that the project's or the person's policy holds, whether it is on or off. */
export function writtenRules(workspace: Workspace): UserRule[] {
  const { project, personal } = readSources(workspace);
  return [project, personal].flatMap((source) => readLayer(source, optionsFor(workspace)).rules);
}

export const takenIds = (written: UserRule[]): Set<string> =>
  new Set([...BUILT_IN_IDS.map(packOf), ...written.map(({ id }) => id)]);

export function planChange(entries: RuleEntry[], workspace: Workspace): PolicyChange {
  const absolute = projectPolicyFile(workspace);
  const file = projectPath(absolute, workspace.root);
  const before = rawText(absolute);
  const after = addEntries(before ?? `version: ${POLICY_VERSION}\n`, "rules", entries);
  const { problem } = compilePolicy({ project: { file, text: withoutBom(after) } }, optionsFor(workspace));
  if (problem) throw new UserError(`The new rules cannot be added, so the policy is unchanged. ${problem}`);
  const patch = createTwoFilesPatch(file, file, withLf(before ?? ""), withLf(after), undefined, undefined, {
    context: 2,
  });
  return { file, before, after, diff: patch.slice(patch.indexOf("--- ")) };
}

/** Writes the change that a person was shown, and no other. */
export function applyChange({ file, before, after }: PolicyChange, workspace: Workspace): void {
  const absolute = projectPolicyFile(workspace);
  withLock(policyLock(absolute), () => {
    if (rawText(absolute) !== before) {
      throw new UserError(`${file} changed in the meantime, and is left as it is. Run \`rulesmith promote finish\`.`);
    }
    writeFileAtomic(absolute, after);
  });
}
