import fs from "node:fs";
import { createTwoFilesPatch } from "diff";
import type { UserRule } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import { PACKS } from "../../features/packs.ts";
import { UserError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { withLf } from "../../lib/text-file.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { addEntries } from "../../policy/edit.ts";
import { policyLock, projectPolicyFile } from "../../policy/files.ts";
import { loadPolicy } from "../../policy/load.ts";
import type { RuleEntry } from "../../policy/rule-schema.ts";
import { type ExceptionEntry, POLICY_VERSION } from "../../policy/schema.ts";
import { projectPath } from "../../workspace/paths.ts";

/** The policy's text before and after proposals are added. */
export interface PolicyChange {
  /** Relative to the project. */
  file: string;
  before: string | undefined;
  after: string;
  diff: string;
}

export interface Additions {
  rules?: RuleEntry[];
  exceptions?: ExceptionEntry[];
}

/** A file's text with its byte-order mark, which an edit must keep. */
const rawText = (file: string): string | undefined => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined);

export const takenIds = (written: UserRule[]): Set<string> =>
  new Set([...PACKS.map(({ name }) => name), ...written.map(({ id }) => id)]);

export function planChange({ rules = [], exceptions = [] }: Additions, workspace: Workspace): PolicyChange {
  const absolute = projectPolicyFile(workspace);
  const file = projectPath(absolute, workspace.root);
  const before = rawText(absolute);
  const withRules = addEntries(before ?? `version: ${POLICY_VERSION}\n`, "rules", rules);
  const after = addEntries(withRules, "exceptions", exceptions);
  const next = loadPolicy(workspace, PACKS, { unsaved: new Map([[absolute, after]]) });
  if ("error" in next) throw new UserError(`The proposals cannot be added, so the policy is unchanged. ${next.error}`);
  const patch = createTwoFilesPatch(file, file, withLf(before ?? ""), withLf(after), undefined, undefined, {
    context: 2,
  });
  return { file, before, after, diff: patch.slice(patch.indexOf("--- ")) };
}

/** Writes the change that a person was shown, and no other. */
export function applyChange({ file, before, after }: PolicyChange, workspace: Workspace, retry: string): void {
  const absolute = projectPolicyFile(workspace);
  withLock(policyLock(absolute), () => {
    if (rawText(absolute) !== before) {
      throw new UserError(`${file} changed in the meantime, and is left as it is. Run \`${retry}\`.`);
    }
    writeFileAtomic(absolute, after);
  });
}
