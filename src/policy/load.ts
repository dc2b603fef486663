import path from "node:path";
import type { Pack } from "../core/rule.ts";
import type { Workspace } from "../core/workspace.ts";
import { messageOf } from "../lib/errors.ts";
import { readText } from "../lib/read.ts";
import { withoutBom } from "../lib/text-file.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { GUARD_DIR } from "../workspace/root.ts";
import { compileCached } from "./cache.ts";
import type { CompileInput, PolicyResult } from "./compile.lazy.ts";
import { isPresent, policyPaths } from "./files.ts";

export interface LoadOptions {
  /** A draft to read in place of the project's policy. */
  policyFile?: string;
  /** Leaves out the person's own policy. */
  withoutPersonal?: boolean;
  /** Takes this text for one policy file, to try an edit before it is saved. */
  unsaved?: { file: string; text: string };
}

function readPolicyFile(file: string, workspace: Workspace): string | undefined {
  if (workspace.kindOf(file) !== "file") throw new Error(`${file}: This is not a file, or is a link to none.`);
  try {
    return readText(file);
  } catch (error) {
    throw new Error(`${file}: It cannot be read (${messageOf(error)}).`);
  }
}

/** Says which layers a workspace's policy has, and how their files are read. */
export function policyInput(workspace: Workspace, packs: Pack[], options: LoadOptions = {}): CompileInput {
  const { home, root, env } = workspace;
  const { policyFile, withoutPersonal, unsaved } = options;
  const draft = policyFile && path.resolve(policyFile);
  return {
    home,
    root,
    builtIns: packs.flatMap((pack) =>
      pack.rules.map(({ id, tightenedBy = pack.tightenedBy, loosenedBy = pack.loosenedBy }) => ({
        id,
        optIn: pack.optIn,
        tightenedBy,
        loosenedBy,
      })),
    ),
    sources: [
      { trust: "person", files: withoutPersonal ? [] : policyPaths(userConfigDir(env)) },
      { trust: "project", files: draft ? [draft] : policyPaths(path.join(root, GUARD_DIR)) },
    ],
    read(file) {
      if (file === unsaved?.file) return withoutBom(unsaved.text);
      return file === draft || isPresent(file) ? readPolicyFile(file, workspace) : undefined;
    },
  };
}

export const loadPolicy = (workspace: Workspace, packs: Pack[], options?: LoadOptions): PolicyResult =>
  compileCached(policyInput(workspace, packs, options), workspace);
