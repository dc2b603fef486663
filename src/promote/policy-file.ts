import fs from "node:fs";
import { createTwoFilesPatch } from "diff";
import { withLock } from "../disk/lock.ts";
import { writeWhole } from "../disk/write.ts";
import { UserError } from "../model/errors.ts";
import { packOf, type UserRule } from "../model/policy.ts";
import type { Repo } from "../model/repo.ts";
import { compilePolicy } from "../policy/compile.ts";
import { addEntries } from "../policy/edit.ts";
import { policyLock, projectPolicyFile } from "../policy/files.ts";
import { readLayer } from "../policy/layer.ts";
import { readSources } from "../policy/load.ts";
import { POLICY_VERSION, type RuleEntry } from "../policy/schema.ts";
import { projectPath } from "../repo/paths.ts";
import { BUILT_IN_IDS } from "../rules/index.ts";

/** The policy's text before and after promoted rules are added. */
export interface PolicyChange {
  /** Relative to the project. */
  file: string;
  before: string | undefined;
  after: string;
  diff: string;
}

const optionsFor = ({ home, root }: Repo) => ({ ruleIds: BUILT_IN_IDS, home, root });

/** With its byte-order mark, which an edit keeps. */
const rawText = (file: string): string | undefined => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined);

/** Every rule that the project's or the person's policy holds, whether it is on or off. */
export function writtenRules(repo: Repo): UserRule[] {
  const { project, personal } = readSources(repo);
  return [project, personal].flatMap((source) => readLayer(source, optionsFor(repo)).rules);
}

export const takenIds = (written: UserRule[]): Set<string> =>
  new Set([...BUILT_IN_IDS.map(packOf), ...written.map(({ id }) => id)]);

export function planChange(entries: RuleEntry[], repo: Repo): PolicyChange {
  const absolute = projectPolicyFile(repo);
  const file = projectPath(absolute, repo.root);
  const before = rawText(absolute);
  const after = addEntries(before ?? `version: ${POLICY_VERSION}\n`, "rules", entries);
  const { problem } = compilePolicy({ project: { file, text: after.replace(/^\uFEFF/, "") } }, optionsFor(repo));
  if (problem) throw new UserError(`The new rules cannot be added, so the policy is unchanged. ${problem}`);
  const lf = (text = ""): string => text.replaceAll("\r\n", "\n");
  const patch = createTwoFilesPatch(file, file, lf(before), lf(after), undefined, undefined, { context: 2 });
  return { file, before, after, diff: patch.slice(patch.indexOf("--- ")) };
}

/** Writes the change that a person was shown, and no other. */
export function applyChange({ file, before, after }: PolicyChange, repo: Repo): void {
  const absolute = projectPolicyFile(repo);
  withLock(policyLock(absolute), () => {
    if (rawText(absolute) !== before) {
      throw new UserError(`${file} changed in the meantime, and is left as it is. Run \`rulesmith promote finish\`.`);
    }
    writeWhole(absolute, after);
  });
}
