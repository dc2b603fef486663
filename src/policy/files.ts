import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { GUARD_DIR, POLICY_NAMES } from "../workspace/root.ts";

/** The paths that a policy in this folder may have. */
export const policyPaths = (folder: string): string[] => POLICY_NAMES.map((name) => path.join(folder, name));

/** A broken link counts as present, so that it is reported and not taken for the lack of a policy. */
export const isPresent = (file: string): boolean =>
  fs.existsSync(path.dirname(file)) && fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;

const policyFileIn = (folder: string): string =>
  policyPaths(folder).find(isPresent) ?? path.join(folder, "policy.yaml");

/** Where the project's policy is, or would be. */
export const projectPolicyFile = ({ root }: Pick<Workspace, "root">): string =>
  policyFileIn(path.join(root, GUARD_DIR));

/** Where the person's own policy is, or would be. */
export const personalPolicyFile = ({ env }: Pick<Workspace, "env">): string => policyFileIn(userConfigDir(env));

/** The lock that a command holds while it changes this policy. The lock lies beside the policy's folder, which may not exist yet. */
export const policyLock = (file: string): string => `${path.dirname(file)}.lock`;
