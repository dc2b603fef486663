import path from "node:path";
import type { Policy } from "../core/policy.ts";
import type { Workspace } from "../core/workspace.ts";
import { BUILD } from "../lib/build.ts";
import { isSealed, writeSealedCache } from "../lib/cache.ts";
import { messageOf } from "../lib/errors.ts";
import { shortHash } from "../lib/hash.ts";
import { readText } from "../lib/read.ts";
import { userCacheDir, userConfigDir } from "../lib/user-folders.ts";
import { isWithin } from "../workspace/paths.ts";
import { GUARD_DIR } from "../workspace/root.ts";
import type { Sources } from "./compile.ts";
import { DEFAULT_POLICY } from "./defaults.ts";
import { policyFilesIn } from "./files.ts";
import type { Source } from "./read-yaml.ts";

export interface LoadOptions {
  /** The ids of the built-in rules, which a policy may name. */
  ruleIds: string[];
  /** A draft to read in place of the project's policy. */
  file?: string;
}

function readSource([file, twin]: string[], workspace: Workspace): Source | undefined {
  if (!file) return undefined;
  if (twin) throw new Error(`${twin}:1: There is a ${path.basename(file)} beside it. Merge the two, and keep one.`);
  if (workspace.kindOf(file) !== "file") throw new Error(`${file}: This is not a file, or is a link to none.`);
  try {
    return { file, text: readText(file) ?? "" };
  } catch (error) {
    throw new Error(`${file}: It cannot be read (${messageOf(error)}).`);
  }
}

/** The texts of the project's policy, or of the draft in `file`, and of the person's own. */
export const readSources = (workspace: Workspace, file?: string): Sources => ({
  project: readSource(file ? [path.resolve(file)] : policyFilesIn(path.join(workspace.root, GUARD_DIR)), workspace),
  personal: readSource(policyFilesIn(userConfigDir(workspace.env)), workspace),
});

/** Whoever can write a cache can write the policy, so one that came with the project is never used. */
function cacheFileOf(workspace: Workspace): string | undefined {
  const folder = path.resolve(userCacheDir(workspace.env));
  if (BUILD === undefined || isWithin(workspace.realPath(folder), workspace.realPath(workspace.root))) return undefined;
  return path.join(folder, `policy-${shortHash(workspace.root)}.json`);
}

/** A cache is two lines: all that the policy was compiled from, and the policy. */
function readCache(file: string, key: string): Policy | undefined {
  try {
    const text = isSealed(file) ? readText(file) : undefined;
    return text?.slice(0, key.length) === key ? JSON.parse(text.slice(key.length)) : undefined;
  } catch {
    return undefined;
  }
}

/** As the starter does, which most projects keep for a while. */
function saysNothing(source: Source | undefined): boolean {
  const lines = source?.text.replaceAll("\r", "\n").split("\n") ?? [];
  return lines.every((line) => line === "" || line.startsWith("#") || line === "version: 1");
}

/** The policy in force. One that cannot be read comes back with its `problem` set. */
export async function loadPolicy(workspace: Workspace, { ruleIds, file }: LoadOptions): Promise<Policy> {
  let sources: Sources;
  try {
    sources = readSources(workspace, file);
  } catch (error) {
    return { ...DEFAULT_POLICY, problem: messageOf(error) };
  }
  if (saysNothing(sources.project) && saysNothing(sources.personal)) return DEFAULT_POLICY;

  const options = { ruleIds, home: workspace.home, root: workspace.root };
  const key = `${JSON.stringify([BUILD, sources, options])}\n`;
  const cacheFile = cacheFileOf(workspace);
  const cached = cacheFile && readCache(cacheFile, key);
  if (cached) return cached;

  const { compilePolicy } = await import("#policy-compiler");
  const policy = compilePolicy(sources, options);
  if (cacheFile) writeSealedCache(cacheFile, Buffer.from(key + JSON.stringify(policy)));
  return policy;
}
