import { dollars, duration } from "../../learning/forge/format.ts";
import { openBlockers, type Round } from "../../learning/forge/loop/history.ts";
import { tally } from "../../learning/forge/loop/run.ts";
import { ENGLISH, type ReportWords } from "../../learning/forge/report/words/english.ts";
import { wordsOf } from "../../learning/forge/report/words.ts";
import type { ProgressListener } from "../../learning/forge/runner/lifecycle.ts";
import type { LoadedForge } from "../../learning/forge/state/store.ts";
import { idsOf } from "../../lib/list.ts";
import { clip } from "../../lib/text.ts";
import { colors, type JsonOption, onTerminal } from "../output.ts";
import { planText } from "./text.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\x1b[2K";

function roundLine({ round, verdict, runs, open, changes }: Round, words: ReportWords): string {
  const paint = verdict === "accepted" ? colors.green : verdict === "rejected" ? colors.red : colors.dim;
  const edited = changes.length ? `${idsOf(changes).join(", ")} ` : "";
  const blockers = open.length ? `Open: ${clip(idsOf(open).join(", "), 160)}` : "No blocker is open.";
  const title = colors.bold(round ? `Round ${round}` : "Baseline");
  return `${title}, ${paint(edited + words.verdicts[verdict])}: ${ENGLISH.tally(tally(runs))} ${blockers}`;
}

function activity({ state, position }: LoadedForge): string {
  const [job] = position.jobs;
  const stage = job?.sealed
    ? "Sealed cases"
    : position.round
      ? `Round ${position.round}/${state.settings.rounds}`
      : "Baseline";
  const chain =
    job?.role === "revise" ? "A chain (revise)" : job?.role === "criteria" ? "checklist" : "B chain (execute)";
  return `${stage} · ${chain}`;
}

function figures({ state, position }: LoadedForge): string {
  const { budget } = state.settings;
  const cost = budget === undefined ? "" : ` · ${dollars(state.cost)} of ${dollars(budget)}`;
  return `${openBlockers(position.history).length} open${cost}`;
}

/** Shows a forge as it runs: one live line on a terminal, and plain lines anywhere else. With `--json`, on stderr. */
export function watchProgress(name: string, { json }: JsonOption): ProgressListener & { end(): void } {
  const live = onTerminal && !json;
  const stream = json ? process.stderr : process.stdout;
  const say = (text: string): boolean => stream.write(`${live ? CLEAR_LINE : ""}${text}\n`);
  const began = Date.now();
  let roundsShown = 0;
  let doing = "";
  let status = "";
  const draw = (): void => {
    const frame = FRAMES[Math.floor(Date.now() / 100) % FRAMES.length] ?? "";
    const line = `${status || "Getting ready"} · ${duration((Date.now() - began) / 1000)}`;
    stream.write(`${CLEAR_LINE}${colors.yellow(frame)} ${clip(line, (stream.columns || 80) - 3)}`);
  };
  const timer = live ? setInterval(draw, 100) : undefined;

  return {
    onBegin({ state, position }) {
      roundsShown = position.history.rounds.length;
      say(planText(name, state));
      if (state.passesUntouched) say(`${colors.yellow("Warning:")} ${ENGLISH.passesUntouched}`);
    },
    onProgress(loaded, running) {
      const { rounds } = loaded.position.history;
      const { settings } = loaded.state;
      if (settings.verify) return;
      for (const round of rounds.slice(roundsShown)) say(roundLine(round, wordsOf(settings, ENGLISH)));
      roundsShown = rounds.length;
      if (running === 0 || loaded.position.jobs.length === 0) return;
      const now = activity(loaded);
      status = `${now} · ${running} running · ${figures(loaded)}`;
      if (!live && now !== doing) say(`${now} · ${figures(loaded)}`);
      doing = now;
    },
    end() {
      clearInterval(timer);
      if (live) stream.write(CLEAR_LINE);
    },
  };
}
