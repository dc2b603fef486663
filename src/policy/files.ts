import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { GUARD_DIR } from "../workspace/root.ts";

export const POLICY_NAMES = ["policy.yaml", "policy.yml"];

/** A broken link counts, so that it is reported and not taken for the lack of a policy. */
export function policyFilesIn(folder: string): string[] {
  const files = fs.existsSync(folder) ? POLICY_NAMES.map((name) => path.join(folder, name)) : [];
  return files.filter((file) => fs.lstatSync(file, { throwIfNoEntry: false }));
}

const policyFileIn = (folder: string): string => policyFilesIn(folder)[0] ?? path.join(folder, "policy.yaml");

/** Where the project's policy is, or would be. */
export const projectPolicyFile = ({ root }: Pick<Workspace, "root">): string =>
  policyFileIn(path.join(root, GUARD_DIR));

/** Where the person's own policy is, or would be. */
export const personalPolicyFile = ({ env }: Pick<Workspace, "env">): string => policyFileIn(userConfigDir(env));

/** Held while a command changes this policy. It lies beside the policy's folder, which may not exist yet. */
export const policyLock = (file: string): string => `${path.dirname(file)}.lock`;
