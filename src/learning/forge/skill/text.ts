import { parse, stringify } from "yaml";
import type { Client } from "../../../clients/client.ts";
import { extrasOf } from "../../../clients/extras.ts";
import { shortHash } from "../../../lib/hash.ts";
import { clip, oneLine } from "../../../lib/text.ts";
import { bullets } from "../format.ts";
import { whyNoRules, wordsFor } from "../report/words.ts";
import type { Criterion, LearnedRule, State } from "../state/schema.ts";
import { forgeClient } from "../workdir/guard.ts";
import { cronFor, frequencyIn } from "./schedule.ts";

const MAX_DESCRIPTION = 1024;
const MAX_LINES_OF_PROSE = 100;
const STAMP = "rulesmith-forge";

export const ruleLines = (rules: LearnedRule[]): string => bullets(rules.map(({ id, text }) => `**${id}** ${text}`));

/** Keeps a long text within the specification's limit on lines, without losing a word. */
function prose(text: string): string {
  const lines = text.split(/\r?\n/);
  return [...lines.slice(0, MAX_LINES_OF_PROSE), lines.slice(MAX_LINES_OF_PROSE).join(" ")].join("\n").trim();
}

/** Claude Code runs !`command` and a fence that opens with ! as it loads a skill. A model's text must not. */
const inert = (text: string): string => text.replace(/!(?=`)/g, "! ").replace(/(?<=```|~~~)!/g, " !");

const criteriaLines = (criteria: Criterion[] = []): string => bullets(criteria.map(({ text }) => text));

/** A skill by the Agent Skills specification. */
export function skillText(
  name: string,
  { settings, journal, outcome }: State,
  rules: LearnedRule[],
  agent: Client = forgeClient(settings),
): string {
  const { task, success = "", every, cases, allowTools } = settings;
  const words = wordsFor(task);
  const { headless } = extrasOf(agent.name);
  const command = headless?.skillCommand(name, allowTools) ?? "";
  const cron = cronFor(every ?? frequencyIn(task));
  const running = [
    words.skillRunNote,
    every && `${words.every}: ${oneLine(every)}`,
    headless && `\`\`\`sh\n${command}\n\`\`\``,
    headless && cron && `\`\`\`crontab\n${cron} cd PROJECT_FOLDER && ${command.replaceAll("%", "\\%")}\n\`\`\``,
    !headless && cron && `cron: \`${cron}\``,
  ];
  const sections = [
    [words.task, prose(task), cases && words.skillInput],
    [words.success, prose(success), criteriaLines(journal.criteria)],
    [words.rules, ruleLines(rules) || words[whyNoRules(outcome)]],
    [words.skillRun, ...running],
  ].flatMap(([title, ...parts]) => (parts.some(Boolean) ? [`## ${title}`, ...parts.filter(Boolean)] : []));
  const body = `\n${inert([`# ${name}`, ...sections].join("\n\n"))}\n`;

  // Loaders that split at the first three dashes would cut the frontmatter there.
  const summary = oneLine(task).replaceAll("<", "‹").replaceAll(">", "›").replace(/-{3,}/g, "—");
  const description = clip(inert(words.skillUse(summary)), MAX_DESCRIPTION);
  const fields = { name, description, metadata: { [STAMP]: `v1-${shortHash(description + body)}` } };
  return `---\n${stringify(fields, { lineWidth: 0, version: "1.1" })}---\n${body}`;
}

/** Whether a skill's file is as Forge wrote it, so that nothing is lost by writing it again. */
export function isUntouchedSkill(text: string): boolean {
  const [, frontmatter = "", body = ""] = /^---\n(.*?\n)---\n(.*)$/s.exec(text.replaceAll("\r\n", "\n")) ?? [];
  try {
    const fields = parse(frontmatter) as { description: string; metadata: Record<string, string> };
    return Object.keys(fields).length === 3 && fields.metadata[STAMP] === `v1-${shortHash(fields.description + body)}`;
  } catch {
    return false;
  }
}
