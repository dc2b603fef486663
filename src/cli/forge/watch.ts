import { failuresOf, tally } from "../../learning/forge/loop/run.ts";
import { summarize } from "../../learning/forge/report/summary.ts";
import { ENGLISH } from "../../learning/forge/report/words/english.ts";
import type { ProgressListener } from "../../learning/forge/runner/lifecycle.ts";
import type { Forge } from "../../learning/forge/state/paths.ts";
import { succeeded } from "../../learning/forge/state/schema.ts";
import type { LoadedForge } from "../../learning/forge/state/store.ts";
import { type JsonOption, report } from "../output.ts";
import { watchProgress } from "./progress.ts";
import { summaryText, verificationText } from "./text.ts";

type Work = (listener: ProgressListener) => Promise<LoadedForge>;

export const warn = (text: string): boolean => process.stderr.write(`rulesmith: ${text}\n`);

async function watch(forge: Forge, options: JsonOption, run: Work) {
  const progress = watchProgress(forge.name, options);
  const loaded = await (async () => run(progress))().finally(progress.end);
  const summary = summarize(forge);
  for (const warning of summary.details?.warnings ?? []) if (warning !== ENGLISH.passesUntouched) warn(warning);
  if (summary.outcome && !succeeded(summary.outcome)) process.exitCode = 1;
  return { loaded, summary };
}

/** Shows a forge's progress, then its result, and sets the exit status. */
export async function watchForge(forge: Forge, options: JsonOption, run: Work): Promise<void> {
  const { summary } = await watch(forge, options, run);
  report(options, summary, () => summaryText(summary));
}

export async function watchVerification(verification: Forge, options: JsonOption, run: Work): Promise<void> {
  const { loaded, summary } = await watch(verification, options, run);
  const { name, status, outcome, folder } = summary;
  const { runs } = loaded.position.history.working;
  const result = { name, status, outcome, folder, ...tally(runs), failures: failuresOf(runs) };
  report(options, result, () => verificationText(summary, runs));
}
