import { type Command, InvalidArgumentError } from "commander";
import type { Project } from "../core/project.ts";
import { allowAdvice, pinnedRules } from "../features/allow-advice.ts";
import { clientNamed } from "../features/install/target.ts";
import { sendLog } from "../features/otlp/send.ts";
import { loadProject, orFallback } from "../features/project.ts";
import { describeProject } from "../features/report/sources.ts";
import { UserError } from "../lib/errors.ts";
import { counted, printable } from "../lib/text.ts";
import { withTool } from "../state/log/describe.ts";
import {
  type Filter,
  findingsOf,
  fits,
  OUTCOMES,
  type Outcome,
  outcomeOf,
  type Summary,
  summarise,
} from "../state/log/query.ts";
import { type LogEntry, readLog } from "../state/log/read.ts";
import { MASK } from "../state/log/shapes.ts";
import { colors, examples, type JsonOption, paragraphs, report, widest } from "./output.ts";
import { ruleHint } from "./rule-hint.ts";
import { parseCount, parseList, parseMoment } from "./values.ts";
import { localTime, verdictCell, verdictCounts } from "./verdict-text.ts";

interface LogOptions extends JsonOption, Omit<Filter, "outcomes"> {
  verdict?: Outcome[];
  all?: boolean;
  summary?: boolean;
  limit?: number;
  send?: boolean;
}

const SHOWN_ENTRIES = 20;
const SHOWN_RULES = 5;

export function addLogCommand(program: Command): void {
  program
    .command("log")
    .summary("Show what Guard decided")
    .description("Show what Guard decided in this project and which rules fire most, or explain one entry")
    .argument("[id]", "an entry to explain, by the start of its id")
    .option("--rule <id>", "only this rule or pack")
    .option("--verdict <list>", `only these verdicts, from ${OUTCOMES.join(", ")}`, parseOutcomes)
    .option("--session <id>", "only this session, by the start of its id")
    .option("--agent <name>", "only this client", (name) => clientNamed(name).name)
    .option("--since <time>", "from this age or date on, such as 2h or 2026-03-01", parseMoment)
    .option("--until <time>", "before this age or date", parseMoment)
    .option("--all", "list the calls that passed too")
    .option(
      "-n, --limit <count>",
      `how many of the latest entries to list (default: ${SHOWN_ENTRIES}, or all with --json)`,
      parseCount,
    )
    .option("--summary", "count every rule, and list no entries")
    .option("--send", "send the new entries to an OpenTelemetry collector, by the OTEL_EXPORTER_OTLP_* variables")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith log", "rulesmith log --rule git --since 2d", "rulesmith log 3f9a1c07"))
    .action(async (id: string | undefined, options: LogOptions) => {
      // The log matters most when something is wrong, so a policy that cannot be read does not hide it.
      const project = orFallback(loadProject(process.cwd()));
      if (options.send) return send(project, options);
      const log = readLog(project.workspace);
      if (id === undefined) list(log, project, options);
      else explain(entryNamed(id, log), project, options);
    });
}

async function send({ workspace }: Project, options: JsonOption): Promise<void> {
  const sent = await sendLog(workspace);
  report(options, { sent }, () => `Sent ${counted(sent, "new log record")}.`);
}

function parseOutcomes(text: string): Outcome[] {
  return parseList(text).map((word) => {
    const outcome = OUTCOMES.find((each) => each === word);
    if (!outcome) throw new InvalidArgumentError(`Choose among ${OUTCOMES.join(", ")}.`);
    return outcome;
  });
}

function list(log: LogEntry[], project: Project, options: LogOptions): void {
  const matching = log.filter((entry) => fits(entry, { ...options, outcomes: options.verdict }));
  const listed = matching.filter((entry) => options.all || options.verdict || outcomeOf(entry) !== "pass");
  const limit = options.summary ? 0 : (options.limit ?? (options.json ? listed.length : SHOWN_ENTRIES));
  const entries = listed.slice(Math.max(listed.length - limit, 0));
  const summary = summarise(matching);

  report(options, { ...describeProject(project), entries, summary }, () => {
    const [first] = matching;
    if (log.length === 0)
      return "Nothing is logged here yet. If an agent has run, `rulesmith doctor` checks that Guard is on.";
    if (!first) return `None of the ${counted(log.length, "logged call")} fits.${ruleHint(options.rule, project)}`;
    const earlier = listed.length - entries.length;
    const last = entries.at(-1);
    const example = entries.findLast((entry) => findingsOf(entry).length > 0);
    const rules = options.summary ? summary.rules : summary.rules.slice(0, SHOWN_RULES);
    const more =
      last && earlier > 0 ? [colors.dim(`… ${earlier} earlier; see them with --limit ${listed.length}`)] : [];
    return paragraphs(
      [...more, ...entryRows(entries)],
      [
        `${counted(summary.calls, "call")} since ${localTime(first.time)}: ${countsText(summary)}`,
        ...ruleRows(rules),
        ...(rules.length < summary.rules.length ? [colors.dim("     …  see every rule with --summary")] : []),
      ],
      example ? [`To explain an entry, and see how to allow it: rulesmith log ${example.id}`] : [],
    );
  });
}

/** A mask or an undo is no call of its own, so they stand apart from the counts that add up to the calls. */
const countsText = ({ verdicts: { mask, undo, ...calls } }: Summary): string =>
  [verdictCounts(calls), verdictCounts({ mask, undo })].filter(Boolean).join("; also ");

function entryRows(entries: LogEntry[]): string[] {
  const width = widest(entries.map((entry) => findingsOf(entry)[0]?.rule ?? ""));
  return entries.map((entry) => {
    const { rule = "", command, path, reason = "" } = findingsOf(entry)[0] ?? {};
    const subject = entry.masked?.length ? `${entry.masked.join(", ")}, from ${entry.subject}` : entry.subject;
    const call = command && withTool(entry.subject, command);
    const what = printable(`${rule.padEnd(width)}  ${call ?? (subject || path || reason)}`);
    return `${colors.dim(entry.id)}  ${localTime(entry.time)}  ${verdictCell(outcomeOf(entry))}  ${what}`;
  });
}

function ruleRows(rules: Summary["rules"]): string[] {
  const width = widest(rules.map(({ rule }) => rule));
  return rules.map(
    ({ rule, calls, last }) =>
      `${String(calls).padStart(6)}  ${printable(rule.padEnd(width))}  ${colors.dim(`last ${localTime(last)}`)}`,
  );
}

function entryNamed(id: string, log: LogEntry[]): LogEntry {
  const named = log.filter((entry) => entry.id.startsWith(id));
  const [entry] = named;
  if (!entry) throw new UserError(`No entry's id starts with ${id}. \`rulesmith log\` lists them.`, 2);
  if (named.some((other) => other.id !== entry.id))
    throw new UserError(`Several ids start with ${id}. Give more of it.`, 2);
  return entry;
}

function explain(entry: LogEntry, project: Project, options: JsonOption): void {
  const explained = (findings: LogEntry["findings"]) =>
    findings.map((finding) => {
      const { summary, instead } = project.rules.all.find(({ id }) => id === finding.rule) ?? {};
      return { ...finding, summary, instead, ...allowAdvice(finding, pinnedRules(project.policy)) };
    });
  const [findings, saves] = [explained(entry.findings), explained(entry.saves)];

  report(options, { ...entry, findings, saves }, () => {
    const facts = {
      Time: localTime(entry.time),
      Agent: entry.agent,
      Session: entry.session,
      Masked: entry.masked?.join(", "),
      Verdict: outcomeOf(entry),
      Ran: entry.ran === undefined ? undefined : entry.ran ? "yes" : "no",
      [entry.verdict === "fault" ? "Cause" : "Call"]: entry.subject,
    };
    const sections = [...findings, ...saves].map((finding) => {
      const { rule, command, reason, summary, instead, allow, lockedBy } = finding;
      const fix = saves.includes(finding)
        ? { Saved: "`rulesmith undo` lists the saved work, and can bring it back." }
        : {
            Instead: instead === summary ? undefined : instead,
            Allow: allow,
            Locked: lockedBy && `by ${lockedBy}. Ask its owner for an exception.`,
            Note: allow?.includes(MASK) ? `Put back what ${MASK} hides.` : undefined,
          };
      return fields({ Rule: rule, Command: command, Reason: reason, Why: summary, ...fix });
    });
    return [fields(facts), ...sections].join("\n\n");
  });
}

const NAME_WIDTH = 9;

/** A value of several lines keeps them, under its first. */
const field = (name: string, value: string): string =>
  colors.dim(name.padEnd(NAME_WIDTH)) +
  value
    .split("\n")
    .map(printable)
    .join(`\n${" ".repeat(NAME_WIDTH)}`);

const fields = (values: Record<string, string | undefined>): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value ? field(name, String(value)) : []))
    .join("\n");
