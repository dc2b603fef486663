import fs from "node:fs";
import path from "node:path";
import { endedWith } from "../../../clients/protocol/headless.ts";
import { UserError } from "../../../lib/errors.ts";
import { type EndedProcess, MAX_OUTPUT, runShell } from "../../../lib/process.ts";
import { clip } from "../../../lib/text.ts";
import type { Forge } from "../state/paths.ts";
import { runnableCommand } from "../state/portable.ts";
import { type Case, type ForgeSettings, stepLimit, taskText } from "../state/schema.ts";
import { checkerScripts } from "./files.ts";
import { readTap } from "./tap.ts";

/** The shell's complaint of a program that it cannot start. */
const NOT_STARTED = /(?<![^\s:/])([^\s:/]+): (?:command not found|not found|No such file|Permission denied)/;

interface CheckOptions {
  workdir: string;
  input?: Case;
  /** Nothing has been done in the workdir, so a script that does not parse is the checker's own fault. */
  untouched?: boolean;
  signal?: AbortSignal;
}

/** Runs the checker, with its files copied in only for that time. Throws when the checker itself cannot run. */
export async function runChecker(
  { root }: Forge,
  settings: ForgeSettings,
  options: CheckOptions,
): Promise<EndedProcess> {
  const { workdir, input, signal } = options;
  const command = runnableCommand(settings.check ?? "", root);
  const clear = (): void => {
    for (const file of settings.checkerFiles) fs.rmSync(path.join(workdir, file), { recursive: true, force: true });
  };
  // Whatever the executor left under the checker's name is not the checker.
  clear();
  try {
    for (const file of settings.checkerFiles.filter((each) => fs.existsSync(path.join(root, each)))) {
      fs.cpSync(path.join(root, file), path.join(workdir, file), { recursive: true, dereference: true });
    }
    const env = { RULESMITH_PROJECT: root, RULESMITH_CASE: path.basename(input?.path ?? "") };
    const ended = await runShell(command, { cwd: workdir, env, signal, ...stepLimit(settings) });
    signal?.throwIfAborted();
    const task = taskText(settings);
    const cause = whyNotRun(ended, checkerScripts(command, task, root), task, options);
    if (cause) throw new UserError(`The checker \`${settings.check}\` could not run: ${cause}`);
    return ended;
  } finally {
    clear();
  }
}

function whyNotRun(ended: EndedProcess, scripts: string[], task: string, options: CheckOptions): string | undefined {
  if (ended.overran) return ended.overran;
  // A failed check may be in the part that was dropped.
  if (ended.clipped) return `it printed more than ${MAX_OUTPUT / 1e6} MB. Have it send its logs to a file.`;
  const bailed = /^Bail out!.*/m.exec(ended.stdout)?.[0];
  if (bailed) return clip(bailed, 600);
  if (ended.status === 0 || readTap(ended).length) return undefined;
  if (ended.status === null) return endedWith(ended);
  if (ended.status === 126 || ended.status === 127) {
    // A program that the task was to produce is a failure of the work.
    const missing = NOT_STARTED.exec(ended.stderr)?.[1];
    const isWork = missing && task.includes(missing) && !scripts.some((script) => script.endsWith(missing));
    return isWork && ended.stderr.includes(`/${missing}`) ? undefined : endedWith(ended);
  }
  const [first] = scripts;
  if (!options.untouched || !first) return undefined;
  if (!fs.existsSync(path.resolve(options.workdir, first)) && ended.stderr.includes(path.basename(first))) {
    return `there is no file ${first}.`;
  }
  const namesIt = ended.stderr.split("\n", 1)[0]?.includes(path.basename(first));
  return namesIt && /syntax ?error/i.test(ended.stderr) ? endedWith(ended) : undefined;
}
