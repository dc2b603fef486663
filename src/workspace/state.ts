import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { shortHash } from "../lib/hash.ts";
import { userStateDir } from "../lib/user-folders.ts";
import { ensureIgnoredFolder } from "../lib/write.ts";
import { GUARD_DIR } from "./root.ts";
import { RUNTIME_DIR } from "./runtime.ts";

/** The state folder of a project that has an install of its own. */
export const LOCAL_DIR = `${GUARD_DIR}/local`;

/** What decides where a project's state lies. */
export type StateOwner = Pick<Workspace, "root" | "env">;

/** The state folder of a project that has no install of its own. */
export const outsideStateDir = ({ root, env }: StateOwner): string =>
  path.join(userStateDir(env), `${path.basename(root)}-${shortHash(root)}`);

/** Where a project's log and journals live. A project that only a `--user` install guards is never written to. */
export const stateDir = (owner: StateOwner): string =>
  fs.existsSync(path.join(owner.root, RUNTIME_DIR)) ? path.join(owner.root, LOCAL_DIR) : outsideStateDir(owner);

/** The same folder, created if need be. */
export const ensureStateDir = (owner: StateOwner): string => ensureIgnoredFolder(stateDir(owner));
