import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { parseJson } from "../lib/read.ts";

export const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
/** npm's spellings of `run`. */
export const RUN_VERBS = ["run", "run-script", "rum", "urn"];

export interface Package {
  dir: string;
  name?: string;
  scripts?: Record<string, unknown>;
  workspaces?: string[] | { packages?: string[] };
}

/** The package.json in a folder, if it has one that parses. */
export function readPackage(dir: string, workspace: Workspace): Package | undefined {
  const fields = parseJson<Package>(workspace.readText(path.join(dir, "package.json")));
  return fields && { ...fields, dir };
}
