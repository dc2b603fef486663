import { unique } from "../../../lib/list.ts";
import { HOST } from "../../steps/backend.ts";
import { dollars, duration } from "../format.ts";
import { filesIn, isFile, rulesIn } from "../loop/bundle.ts";
import { type RuleEvidence, ruleEvidence, worthPromoting } from "../loop/evidence.ts";
import { bestVersion } from "../loop/history.ts";
import { maxRuns, type Position } from "../loop/position.ts";
import { type Run, tally } from "../loop/run.ts";
import { EARLIER, type Forge } from "../state/paths.ts";
import { shownCommand } from "../state/portable.ts";
import { hasExamples, isCutShort, isJudged, type State, succeeded } from "../state/schema.ts";
import {
  aside,
  type Badge,
  type Figure,
  type ForgeReport,
  type ReportBlock,
  type ReportSection,
  text,
} from "./document.ts";
import { failureItems, opening } from "./opening.ts";
import { comparison, curves, roundByRound, sealedCases } from "./results.ts";
import { ENGLISH, type ReportWords } from "./words/english.ts";
import { whyNoRules, wordsOf } from "./words.ts";

export function outcomeBadge(outcome: string | null, words: ReportWords): Badge {
  const tone = succeeded(outcome) ? "good" : outcome === "error" ? "bad" : outcome ? "warn" : "plain";
  return { text: outcome ?? words.unfinished, tone };
}

export function buildReport(forge: Forge, state: State, position: Position): ForgeReport {
  const { name } = forge;
  const words = wordsOf(state.settings);
  const sections = state.settings.verify
    ? verification(state, position, words)
    : forging(forge, state, position, words);
  return {
    language: words.language,
    kicker: words.kicker,
    name,
    task: state.settings.task,
    outcome: outcomeBadge(state.outcome, words),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

function verification({ outcome, error }: State, { history }: Position, words: ReportWords): ReportSection[] {
  const said = [outcome ? words.outcomes[outcome] : "", error ?? ""].filter(Boolean).map(text);
  return [
    { title: words.overview, blocks: [...said, ...failureItems(history.working.runs)] },
    { title: words.roundByRound, blocks: roundByRound(history, words) },
  ];
}

function forging(forge: Forge, state: State, position: Position, words: ReportWords): ReportSection[] {
  const { name } = forge;
  const evidence = ruleEvidence(position.history);
  const checklist = state.journal.criteria ?? [];
  return [
    ...opening(forge, state, position, words),
    { title: words.overview, blocks: overview(name, state, position, words) },
    { title: words.curves, blocks: curves(position.history, words) },
    { title: words.comparison, blocks: comparison(position, words) },
    { title: words.sealed, blocks: sealedCases(position, words) },
    { title: words.final, blocks: finalRules(evidence, state, position, words) },
    { title: words.files, blocks: finalFiles(evidence, words) },
    {
      title: words.otherRules,
      blocks: evidence.filter(({ status }) => status !== "final").map((rule) => card(rule, words)),
    },
    { title: words.promote, blocks: promotion(name, rulesIn(evidence), words) },
    { title: words.checklist, blocks: checklist.length ? [{ kind: "items", items: checklist }] : [] },
    { title: words.roundByRound, blocks: roundByRound(position.history, words) },
  ];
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
  const changes = rounds
    .flatMap((round) => (round.verdict === "rejected" ? [] : round.changes))
    .filter((change) => !isFile(change));
  const added = changes.filter(({ before }) => !before).length;
  const retired = changes.filter(({ after }) => !after).length;
  const clean = (runs: Run[]): string => `${tally(runs).clean}/${runs.length}`;
  const gain = (label: string, before: Run[], after: Run[]): Figure =>
    best.round > 0
      ? { label, value: `${clean(before)} → ${clean(after)}`, note: words.baselineToFinal }
      : { label, value: clean(before), note: words.verdicts.baseline };
  return [
    ...(baseline ? [gain(words.cleanRuns, baseline.runs, best.runs)] : []),
    ...(sealed ? [gain(words.cleanSealed, sealed.without, sealed.with)] : []),
    { label: words.rounds, value: `${rounds.length}`, note: words.atMost(settings.rounds) },
    {
      label: words.rules,
      value: `${rulesIn(best.rules).length}`,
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
  const ran = unique(position.history.rounds.flatMap(({ runs }) => runs.map(({ input }) => input))).length;
  const facts: [string, string | undefined][] = [
    [words.success, settings.success],
    [words.every, settings.every],
    [
      words.gradedBy,
      [settings.check && shownCommand(settings.check), isJudged(settings) && words.modelJudged]
        .filter(Boolean)
        .join("; "),
    ],
    [words.feedback, settings.feedback?.join(" ")],
    [words.earlier.result, settings.from && `${EARLIER}/${settings.from.generation}/report.html`],
    [words.unsealed, settings.from?.unsealed.join(", ")],
    [words.sample, ran < settings.cases.length ? words.sampled(ran, settings.cases.length) : undefined],
    [words.agent, settings.agent === HOST ? words.host : (settings.agent ?? words.ownCommand)],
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
    ...(outcome === "already-passing" && !settings.check && !settings.from && !hasExamples(settings)
      ? [text(words.judgedLeniently)]
      : []),
    ...resultWarnings(state, words).map((warning): ReportBlock => ({ kind: "warning", text: warning })),
    ...(isCutShort(outcome) ? resume : []),
    { kind: "figures", figures: keyFigures(state, position, words) },
    { kind: "facts", facts: facts.flatMap(([label, value]) => (value ? [[label, value] as [string, string]] : [])) },
    ...(unmeasured.length ? [aside(unmeasured.join(" "))] : []),
  ];
}

function card(rule: RuleEvidence, words: ReportWords): ReportBlock {
  const { id, text, status, added, blocker, provenIn, proven } = rule;
  const proof = provenIn === undefined ? (proven ? words.earlier.proven : words.notProven) : words.provenIn(provenIn);
  const count = (name: "helped" | "ignored" | "harmed", tone: Badge["tone"]): Badge => ({
    text: `${words[name]} ${rule[name]}`,
    tone: rule[name] ? tone : "plain",
  });
  return {
    kind: "rule",
    id,
    text: isFile(rule) ? "" : text,
    origin: `${added ? words.origin(added, blocker) : words.earlier.origin} ${proof}`,
    counts: [
      ...(status === "final" && !proven ? [{ text: words.unprovenMark, tone: "warn" } as const] : []),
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
  const rules = rulesIn(evidence).filter(({ status }) => status === "final");
  const { round } = bestVersion(history);
  if (rules.length === 0) return [text(words[whyNoRules(outcome)])];
  return [
    text(round ? words.version(round) : words.earlier.stay),
    ...rules.map((rule) => card(rule, words)),
    aside(words.countsMean),
  ];
}

/** The skill's files in full, since the person will run them. */
function finalFiles(evidence: RuleEvidence[], words: ReportWords): ReportBlock[] {
  const blocks = filesIn(evidence)
    .filter(({ status }) => status === "final")
    .flatMap((file): ReportBlock[] => [
      card(file, words),
      { kind: "listings", listings: [{ title: file.id, text: file.text }] },
    ]);
  return blocks.length ? [text(words.filesMean), ...blocks] : [];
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
