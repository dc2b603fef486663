import path from "node:path";
import type { Pack } from "../core/rule.ts";
import type { Workspace } from "../core/workspace.ts";
import { messageOf } from "../lib/errors.ts";
import { readText } from "../lib/read.ts";
import { withoutBom } from "../lib/text-file.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { COPIES_DIR, GUARD_DIR } from "../workspace/root.ts";
import { runningPlugin } from "../workspace/runtime.ts";
import { compileCached } from "./cache.ts";
import type { CompileInput, PolicyResult } from "./compile.lazy.ts";
import { isPresent, policyPaths } from "./files.ts";
import type { PolicySource } from "./read-layers.ts";

export interface LoadOptions {
  /** A draft to read in place of the project's policy. */
  policyFile?: string;
  /** Leaves out the person's own policy and any plugin's, which a teammate may not have. */
  withoutPersonal?: boolean;
  /** Texts by file, to try edits before they are saved. */
  unsaved?: Map<string, string>;
}

function readPolicyFile(file: string, workspace: Workspace): string | undefined {
  if (workspace.kindOf(file) !== "file") throw new Error(`${file}: This is not a file, or is a link to none.`);
  try {
    return readText(file);
  } catch (error) {
    throw new Error(`${file}: It cannot be read (${messageOf(error)}).`);
  }
}

export const sourceIn = (trust: PolicySource["trust"], folder: string): PolicySource => ({
  trust,
  files: policyPaths(folder),
  copies: path.join(folder, COPIES_DIR),
});

/** Says which layers a workspace's policy has, and how their files are read. */
export function policyInput(workspace: Workspace, packs: Pack[], options: LoadOptions = {}): CompileInput {
  const { home, root, env } = workspace;
  const { policyFile, withoutPersonal, unsaved } = options;
  const draft = policyFile && path.resolve(policyFile);
  const project = sourceIn("project", path.join(root, GUARD_DIR));
  const plugin = runningPlugin();
  const personal = [...(plugin ? [sourceIn("plugin", plugin)] : []), sourceIn("person", userConfigDir(env))];
  return {
    home,
    root,
    builtIns: packs.flatMap((pack) =>
      pack.rules.map(
        ({ id, tightenedBy = pack.tightenedBy, loosenedBy = pack.loosenedBy, exemptedBy = pack.exemptedBy }) => ({
          id,
          optIn: pack.optIn,
          tightenedBy,
          loosenedBy,
          exemptedBy,
        }),
      ),
    ),
    sources: [...(withoutPersonal ? [] : personal), draft ? { ...project, files: [draft] } : project],
    read(file) {
      const edited = unsaved?.get(file);
      if (edited !== undefined) return withoutBom(edited);
      return file === draft || isPresent(file) ? readPolicyFile(file, workspace) : undefined;
    },
  };
}

export const loadPolicy = (workspace: Workspace, packs: Pack[], options?: LoadOptions): PolicyResult =>
  compileCached(policyInput(workspace, packs, options), workspace);
