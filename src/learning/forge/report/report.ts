import { unique } from "../../../lib/list.ts";
import { HOST } from "../../steps/backend.ts";
import { dollars, duration } from "../format.ts";
import { type RuleEvidence, ruleEvidence, worthPromoting } from "../loop/evidence.ts";
import { bestVersion } from "../loop/history.ts";
import { maxRuns, type Position } from "../loop/position.ts";
import { compareRuns, isClean, type Run, tally } from "../loop/run.ts";
import { shownCommand } from "../state/portable.ts";
import { isCutShort, type State, succeeded } from "../state/schema.ts";
import {
  aside,
  type Badge,
  type Figure,
  type ForgeReport,
  type ReportBlock,
  type ReportSection,
  text,
} from "./document.ts";
import { comparison, curves, roundByRound, sealedCases } from "./results.ts";
import { ENGLISH, type ReportWords } from "./words/english.ts";
import { whyNoRules, wordsFor } from "./words.ts";

export function outcomeBadge(outcome: string | null, words: ReportWords): Badge {
  const tone = succeeded(outcome) ? "good" : outcome === "error" ? "bad" : outcome ? "warn" : "plain";
  return { text: outcome ?? words.unfinished, tone };
}

export function buildReport(name: string, state: State, position: Position): ForgeReport {
  const words = wordsFor(state.settings.task);
  const evidence = ruleEvidence(position.history);
  const checklist = state.journal.criteria ?? [];
  const sections: ReportSection[] = [
    { title: words.overview, blocks: overview(name, state, position, words) },
    { title: words.curves, blocks: curves(position.history, words) },
    { title: words.comparison, blocks: comparison(position, words) },
    { title: words.sealed, blocks: sealedCases(position, words) },
    { title: words.final, blocks: finalRules(evidence, state, position, words) },
    {
      title: words.otherRules,
      blocks: evidence.filter(({ status }) => status !== "final").map((rule) => card(rule, words)),
    },
    { title: words.promote, blocks: promotion(name, evidence, words) },
    { title: words.packaging, blocks: packaging(name, state, position, words) },
    { title: words.checklist, blocks: checklist.length ? [{ kind: "items", items: checklist }] : [] },
    { title: words.roundByRound, blocks: roundByRound(position.history, words) },
  ];
  return {
    language: words.language,
    kicker: words.kicker,
    name,
    task: state.settings.task,
    outcome: outcomeBadge(state.outcome, words),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

/** Reasons to distrust a forge's results. */
export function resultWarnings({ error, passesUntouched, journal }: State, words: ReportWords = ENGLISH): string[] {
  const refused = unique(Object.values(journal.runs).flatMap((run) => run.refusedTools));
  return [
    ...(error ? [error] : []),
    ...(passesUntouched ? [words.passesUntouched] : []),
    ...refused.map(words.refusedTool),
  ];
}

function keyFigures(
  { settings, journal, seconds, cost }: State,
  { history, sealed }: Position,
  words: ReportWords,
): Figure[] {
  const [baseline, ...rounds] = history.rounds;
  const best = bestVersion(history);
  const changes = rounds.flatMap((round) => (round.verdict === "rejected" ? [] : round.changes));
  const added = changes.filter(({ before }) => !before).length;
  const retired = changes.filter(({ after }) => !after).length;
  const clean = (runs: Run[]): string => `${tally(runs).clean}/${runs.length}`;
  const gain = (label: string, before: Run[], after: Run[]): Figure =>
    best.rules.length
      ? { label, value: `${clean(before)} → ${clean(after)}`, note: words.baselineToFinal }
      : { label, value: clean(before), note: words.verdicts.baseline };
  return [
    ...(baseline ? [gain(words.cleanRuns, baseline.runs, best.runs)] : []),
    ...(sealed ? [gain(words.cleanSealed, sealed.without, sealed.with)] : []),
    { label: words.rounds, value: `${rounds.length}`, note: words.atMost(settings.rounds) },
    {
      label: words.rules,
      value: `${best.rules.length}`,
      note: words.ruleChanges(added, changes.length - added - retired, retired),
    },
    { label: words.time, value: duration(seconds), note: words.executions(Object.keys(journal.runs).length) },
    settings.budget === undefined
      ? { label: words.cost, value: words.notMeasured, note: words.cappedByRuns(maxRuns(settings)) }
      : { label: words.cost, value: dollars(cost), note: words.atMost(dollars(settings.budget)) },
  ];
}

function overview(name: string, state: State, position: Position, words: ReportWords): ReportBlock[] {
  const { settings, outcome } = state;
  const facts: [string, string | undefined][] = [
    [words.success, settings.success],
    [words.every, settings.every],
    [words.gradedBy, settings.check ? shownCommand(settings.check) : words.modelJudged],
    [words.agent, settings.agent === HOST ? words.host : (settings.agent ?? "--agent-command")],
  ];
  const unmeasured = [
    settings.budget === undefined && words.unmeasured.cost,
    (settings.agentCommand || settings.agent === HOST) && words.unmeasured.permissions,
    settings.agent === HOST && words.unmeasured.hosted,
  ].filter(Boolean);
  const resume: ReportBlock[] = [text(words.toResume), { kind: "command", text: `rulesmith forge resume ${name}` }];
  return [
    ...(outcome ? [text(words.outcomes[outcome])] : []),
    ...(outcome && outcome !== "error" ? [aside(words.blockerMeans)] : []),
    ...(outcome === "already-passing" && !settings.check ? [text(words.judgedLeniently)] : []),
    ...resultWarnings(state, words).map((warning): ReportBlock => ({ kind: "warning", text: warning })),
    ...(isCutShort(outcome) ? resume : []),
    { kind: "figures", figures: keyFigures(state, position, words) },
    { kind: "facts", facts: facts.flatMap(([label, value]) => (value ? [[label, value] as [string, string]] : [])) },
    ...(unmeasured.length ? [aside(unmeasured.join(" "))] : []),
  ];
}

function card(rule: RuleEvidence, words: ReportWords): ReportBlock {
  const { id, text, status, added, blocker, provenIn } = rule;
  const count = (name: "helped" | "ignored" | "harmed", tone: Badge["tone"]): Badge => ({
    text: `${words[name]} ${rule[name]}`,
    tone: rule[name] ? tone : "plain",
  });
  return {
    kind: "rule",
    id,
    text,
    origin: `${words.origin(added, blocker)} ${provenIn === undefined ? words.notProven : words.provenIn(provenIn)}`,
    counts: [
      ...(status === "final" ? [] : [{ text: words.statuses[status], tone: "warn" } as const]),
      count("helped", "good"),
      count("ignored", "warn"),
      count("harmed", "bad"),
    ],
  };
}

function finalRules(
  evidence: RuleEvidence[],
  { outcome }: State,
  { history }: Position,
  words: ReportWords,
): ReportBlock[] {
  const rules = evidence.filter(({ status }) => status === "final");
  if (rules.length === 0) return [text(words[whyNoRules(outcome)])];
  return [
    text(words.version(bestVersion(history).round)),
    ...rules.map((rule) => card(rule, words)),
    aside(words.countsMean),
  ];
}

function promotion(name: string, evidence: RuleEvidence[], words: ReportWords): ReportBlock[] {
  const command: ReportBlock = { kind: "command", text: `rulesmith promote --forge ${name}` };
  const items = worthPromoting(evidence).map(({ id, text, ignored }) => ({
    id,
    text,
    note: `${words.ignored} ${ignored}`,
  }));
  if (items.length) return [text(words.promoteIgnored), { kind: "items", items }, command];
  return evidence.some(({ status }) => status === "final") ? [text(words.promoteNone), command] : [];
}

/** Whether a skill is worth packaging. */
export function adviceFor({ outcome }: State, { history, sealed }: Position): keyof ReportWords["advice"] {
  const best = bestVersion(history);
  if (!outcome || isCutShort(outcome)) return "unfinished";
  if (outcome === "already-passing") return "unneeded";
  if (best.rules.length === 0) return "unproven";
  if (sealed && compareRuns(sealed.with, sealed.without) < 0) return "overfitted";
  return [...best.runs, ...(sealed?.with ?? [])].every(isClean) ? "yes" : "partly";
}

function packaging(name: string, state: State, position: Position, words: ReportWords): ReportBlock[] {
  const advice = adviceFor(state, position);
  const command: ReportBlock = { kind: "command", text: `rulesmith forge skill ${name}` };
  return [text(words.advice[advice]), ...(["yes", "partly", "unneeded"].includes(advice) ? [command] : [])];
}
