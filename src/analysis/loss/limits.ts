import fs from "node:fs";
import type { Context } from "../../core/rule.ts";
import { onDisk } from "../../lib/file-names.ts";
import { isSecret } from "../secret-files.ts";

/** For one file, and for all the ignored or outside files that one call names. The hook has only a few seconds. */
const MAX_MEGABYTES = 25;
const MAX_NAMED_FILES = 5000;

/** How the files that one call names exceed the limits, if they do. */
export function pastLimit(files: { stats?: fs.Stats }[]): string | undefined {
  if (files.length > MAX_NAMED_FILES) return `more than ${MAX_NAMED_FILES} files`;
  const bytes = files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0);
  return bytes > MAX_MEGABYTES << 20 ? `more than ${MAX_MEGABYTES} MB` : undefined;
}

/** What a package manager or an interpreter makes again is nobody's work. It is saved only where git tracks it. */
export const DEPENDENCY_FOLDERS = ["node_modules", "__pycache__", ".venv"];

const OUTPUT_FOLDERS = `dist dist-.+ build builds _build .+-build cmake-build-.+ out target obj bin debug release coverage htmlcov
  _site storybook-static playwright-report test-results venv vendor deps pods deriveddata bower_components
  site-packages .+\\.egg-info .*cache.* logs tmp temp \\.(next|nuxt|output|svelte-kit|turbo|vite|angular|astro|expo|build)
  \\.(docusaurus|gradle|terraform|tox|nox|dart_tool|serverless|pnpm-store|yarn|nyc_output|open-next|stack-work|tmp)`;
const OUTPUT = new RegExp(
  `(^|/)(${OUTPUT_FOLDERS.split(/\s+/).join("|")})/|\\.(log|tmp|pyc|o|a|so|class|tsbuildinfo)$|(^|/)\\.ds_store$`,
  "i",
);

/** Whether a file that git does not track is plainly build output, a dependency or a cache, by its `projectPath`. */
export const isOutput = (name: string): boolean => OUTPUT.test(name);

export const SECRET = "a secret file, which is never saved";

/** Why a checkpoint leaves a file out, if it does. */
export function whyNotSaved(file: string, stats: fs.Stats, context: Context): string | undefined {
  if (stats.isSymbolicLink()) return undefined;
  if (stats.size > MAX_MEGABYTES << 20) return `larger than ${MAX_MEGABYTES} MB`;
  try {
    fs.accessSync(onDisk(file), fs.constants.R_OK);
  } catch {
    return "not readable";
  }
  return isSecret(file, context) ? SECRET : undefined;
}
