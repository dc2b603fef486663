import fs from "node:fs";
import path from "node:path";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { LAUNCHER } from "../../workspace/runtime.ts";
import { type Draft, readBytes } from "./draft.ts";
import { digest, type InstallRecord } from "./records.ts";

/** The launcher comes last: hooks take its presence to mean that the rest is there. */
const FILES = ["NOTICES.txt", "cli.cjs", "policy.cjs", "session.cjs", "hook.cjs", LAUNCHER];

/** The folder of the bundle that is running, which is itself a runtime. */
export const runningDir = (): string => fs.realpathSync(__dirname);

export const isRunning = (dir: string): boolean => fs.existsSync(dir) && fs.realpathSync(dir) === runningDir();

export function digestsIn(dir: string): Record<string, string> {
  return Object.fromEntries(
    FILES.flatMap((name) => {
      const content = readBytes(path.join(dir, name));
      return content ? [[name, digest(content)]] : [];
    }),
  );
}

export function putRuntime(draft: Draft, dir: string): void {
  for (const name of FILES) {
    const source = path.join(runningDir(), name);
    const content = readBytes(source);
    if (!content) throw new UserError(`${source} is missing. Restore it from git, or install rulesmith again.`);
    draft.put(path.join(dir, name), content);
  }
}

export function removeRuntime(draft: Draft, dir: string): void {
  for (const name of FILES.toReversed()) draft.put(path.join(dir, name), undefined);
}

export const isNewerThanThis = ({ rulesmith }: InstallRecord): boolean =>
  rulesmith.localeCompare(VERSION, "en", { numeric: true }) > 0;
