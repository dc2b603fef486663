import fs from "node:fs";
import path from "node:path";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { FILE_LIST, LAUNCHER } from "../../workspace/runtime.ts";
import { type Draft, readBytes } from "./draft.ts";
import { FIRST_FILES } from "./first-release.ts";
import { digest, type InstallRecord } from "./records.ts";

/** A runtime's files. The launcher comes last: hooks take its presence to mean that the rest is there. */
function filesIn(dir: string): string[] {
  // The list may come with a cloned project, so a name that leads out of the folder is ignored.
  const names = (readText(path.join(dir, FILE_LIST)) ?? FIRST_FILES).split(/\s+/);
  return [FILE_LIST, ...names.filter((name) => /^\w[\w.-]*$/.test(name)), LAUNCHER];
}

/** The folder of the bundle that is running, which is itself a runtime. */
export const runningDir = (): string => fs.realpathSync(__dirname);

export const isRunning = (dir: string): boolean => fs.existsSync(dir) && fs.realpathSync(dir) === runningDir();

export function digestsIn(dir: string, names = filesIn(dir)): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => {
      const content = readBytes(path.join(dir, name));
      return content ? [[name, digest(content)]] : [];
    }),
  );
}

export function putRuntime(draft: Draft, dir: string): void {
  const names = filesIn(runningDir());
  for (const name of filesIn(dir)) if (!names.includes(name)) draft.put(path.join(dir, name), undefined);
  for (const name of names) {
    const source = path.join(runningDir(), name);
    const content = readBytes(source);
    if (!content) throw new UserError(`${source} is missing. Restore it from git, or install rulesmith again.`);
    // Checks before a commit refuse a script that is not executable.
    draft.put(path.join(dir, name), content, content.toString("utf8", 0, 2) === "#!" ? 0o755 : undefined);
  }
}

export function removeRuntime(draft: Draft, dir: string): void {
  const names = new Set([...filesIn(dir).toReversed(), ...filesIn(runningDir())]);
  for (const name of names) draft.put(path.join(dir, name), undefined);
}

export const isNewerThanThis = ({ rulesmith }: Pick<InstallRecord, "rulesmith">): boolean =>
  rulesmith.localeCompare(VERSION, "en", { numeric: true }) > 0;
