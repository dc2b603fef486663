import path from "node:path";
import type { Policy } from "../core/policy.ts";
import type { Workspace } from "../core/workspace.ts";
import { BUILD } from "../lib/build.ts";
import { readSealedCache, writeSealedCache } from "../lib/cache.ts";
import { shortHash } from "../lib/hash.ts";
import { userCacheDir } from "../lib/user-folders.ts";
import { isWithin } from "../workspace/paths.ts";
import { type CompileInput, compilePolicy, type PolicyResult } from "./compile.lazy.ts";

interface Cached {
  /** The build, and all of the compiler's input but the files. */
  key: string;
  /** Every file that the compiler asked for. One that did not exist has no text. */
  files: { file: string; text?: string }[];
  policy: Policy;
}

/** Whoever can write the cache can write the policy, so a cache inside the project is never used. */
function cacheFileOf({ sources }: CompileInput, workspace: Workspace): string | undefined {
  const folder = path.resolve(userCacheDir(workspace.env));
  if (BUILD === undefined || isWithin(workspace.realPath(folder), workspace.realPath(workspace.root))) return undefined;
  // A plugin's hook and the project's own read different policies, and must not take turns at one cache.
  return path.join(folder, `policy-${shortHash(workspace.root + sources.map(({ trust }) => trust))}.json`);
}

/** The resident process asks for the same policy again and again, so the last one stays in memory. */
let lastRead: Cached | null = null;

function readCache(cacheFile: string, key: string, { read }: CompileInput): Policy | undefined {
  const isCurrent = (cached: Cached | null): boolean =>
    cached?.key === key && cached.files.every(({ file, text }) => read(file) === text);
  try {
    if (isCurrent(lastRead)) return lastRead?.policy;
    lastRead = JSON.parse(readSealedCache(cacheFile)?.toString() ?? "null");
    return isCurrent(lastRead) ? lastRead?.policy : undefined;
  } catch {
    // A damaged cache is made again, and the compiler reports a policy file that cannot be read.
    return undefined;
  }
}

/** Loads the compiler, with its YAML and schema libraries, only when a file that it last read has changed. */
export function compileCached(input: CompileInput, workspace: Workspace): PolicyResult {
  const cacheFile = cacheFileOf(input, workspace);
  if (!cacheFile) return compilePolicy(input);
  const key = JSON.stringify([BUILD, input]);
  const policy = readCache(cacheFile, key, input);
  if (policy) return { policy };

  const files: Cached["files"] = [];
  const read = (file: string): string | undefined => {
    const text = input.read(file);
    files.push({ file, text });
    return text;
  };
  const result = compilePolicy({ ...input, read });
  if ("policy" in result) writeSealedCache(cacheFile, Buffer.from(JSON.stringify({ key, files, ...result })));
  return result;
}
