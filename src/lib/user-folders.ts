import os from "node:os";
import path from "node:path";
import type { Env } from "../core/workspace.ts";

function accountHome(): string {
  try {
    return os.homedir();
  } catch {
    // A container may run as a user id that has no account.
    return "/nonexistent";
  }
}

/** On Windows, clients keep their settings in the profile even where Git Bash has another `HOME`. */
export const homeOf = (env: Env): string =>
  path.resolve((process.platform === "win32" && env.USERPROFILE) || env.HOME || env.USERPROFILE || accountHome());

const folder =
  (variable: string, fallback: string) =>
  (env: Env): string =>
    path.join(env[variable] || path.join(homeOf(env), fallback), "rulesmith");

/** Holds the person's own policy and the `--user` runtime. */
export const userConfigDir = folder("XDG_CONFIG_HOME", ".config");
export const userCacheDir = folder("XDG_CACHE_HOME", ".cache");
export const userStateDir = folder("XDG_STATE_HOME", ".local/state");
