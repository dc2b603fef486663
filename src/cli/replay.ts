import path from "node:path";
import type { Command } from "commander";
import type { Project } from "../core/project.ts";
import { openProject } from "../features/project.ts";
import { DEFAULT_SAMPLES, type Tally } from "../features/replay/replay.ts";
import {
  findTranscripts,
  type ReplayReport,
  replayTranscripts,
  searchedPlaces,
} from "../features/replay/transcripts.ts";
import { isOfRule } from "../lib/rule-id.ts";
import { counted, printable } from "../lib/text.ts";
import { colors, examples, type JsonOption, paragraphs, report } from "./output.ts";
import { skippedNotes, withProgress } from "./reading.ts";
import { ruleHint } from "./rule-hint.ts";
import { parseCount } from "./values.ts";
import { localTime, verdictCell, verdictCounts } from "./verdict-text.ts";

interface Options extends JsonOption {
  policy?: string;
  rule?: string;
  limit: number;
}

const STATE_IS_GONE =
  "? This verdict may have been different then: it was judged with today's files, index and history.";

export function addReplayCommand(program: Command): void {
  program
    .command("replay")
    .summary("Try the policy on past sessions")
    .description("Judge the tool calls in past sessions under today's policy, or a draft; nothing is run")
    .argument("[path...]", "transcripts, or folders of them (default: this project's)")
    .option("--policy <draft>", "judge by this file in place of the project's policy")
    .option("--rule <id>", "list only this rule or pack")
    .option("-n, --limit <count>", "how many distinct calls to list for each rule", parseCount, DEFAULT_SAMPLES)
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "rulesmith replay",
        "rulesmith replay --policy draft.yaml --rule use-pnpm",
        "rulesmith replay ~/.claude/projects",
      ),
    )
    .action((paths: string[], options: Options) => {
      const project = openProject(process.cwd(), { policyFile: options.policy && path.resolve(options.policy) });
      const files = findTranscripts(paths, project.workspace);
      const result = withProgress("Replaying", (reading) =>
        replayTranscripts(files, project, { ...reading, samples: options.limit }),
      );
      result.rules = result.rules.filter(({ rule }) => !options.rule || isOfRule(rule, options.rule));

      report(options, result, () =>
        result.transcripts === 0
          ? `There are no transcripts in ${searchedPlaces(paths, project.workspace)}.\nName some: rulesmith replay FILE_OR_FOLDER`
          : describe(result, options.rule, project),
      );
      if (result.unreadable.length > 0) process.exitCode = 1;
    });
}

function describe(result: ReplayReport, onlyRule: string | undefined, project: Project): string {
  const { calls, transcripts, verdicts, rules, unsurePasses } = result;
  const total = `${counted(calls, "call")} in ${counted(transcripts, "transcript")}.`;
  const listed = rules.map((tally) => ({
    tally,
    title: `${tally.verdict === "run" ? colors.cyan("run  ") : verdictCell(tally.verdict)} ${colors.bold(printable(tally.rule))}`,
  }));
  const unsure = { tally: unsurePasses, title: `${verdictCell("pass")} today, but may have been stopped at the time` };
  const sections = unsurePasses.calls > 0 && !onlyRule ? [...listed, unsure] : listed;
  return paragraphs(
    [calls > 0 ? `${total} Under this policy: ${verdictCounts(verdicts)}.` : total],
    ...sections.map(({ tally, title }) => [`${title}: ${counted(tally.calls, "call")}`, ...sampleRows(tally)]),
    onlyRule && rules.length === 0
      ? [`No rule or pack called ${onlyRule} objects to any of them.${ruleHint(onlyRule, project)}`]
      : [],
    [...(sections.some(({ tally }) => tally.dependOnState > 0) ? [STATE_IS_GONE] : []), ...readingNotes(result)],
  );
}

const readingNotes = ({ relocated, ...counts }: ReplayReport): string[] => [
  ...(relocated.length > 0 ? [printable(`Judged as if in this project: ${relocated.join(", ")}`)] : []),
  ...skippedNotes(counts),
];

function sampleRows({ calls, samples, dependOnState }: Tally): string[] {
  const rows = samples.map(({ calls, subject, dependsOnState, transcript, line, time = "", branch }) => {
    const place = [localTime(time), branch && `on ${branch}`, `${path.basename(transcript)}:${line}`]
      .filter(Boolean)
      .join("  ");
    return `${dependsOnState ? "?" : " "}${String(calls).padStart(4)} ${printable(subject)}\n      ${colors.dim(printable(place))}`;
  });
  const more = samples.reduce((left, sample) => left - sample.calls, calls);
  const unsure = samples.reduce((left, sample) => left - (sample.dependsOnState ? sample.calls : 0), dependOnState);
  return more > 0
    ? [...rows, `      … and ${more} more${unsure > 0 ? `, ${unsure} of them marked ?` : ""}; see them with --limit`]
    : rows;
}
