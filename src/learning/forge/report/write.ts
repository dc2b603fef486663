import fs from "node:fs";
import path from "node:path";
import { readText } from "../../../lib/read.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { bestVersion } from "../loop/history.ts";
import type { Position } from "../loop/position.ts";
import { ruleLines, skillText } from "../skill/text.ts";
import { rulesFile } from "../state/outline.ts";
import type { Forge } from "../state/paths.ts";
import type { LearnedRule, State } from "../state/schema.ts";
import type { ForgeReport } from "./document.ts";
import { toHtml } from "./html.ts";
import { REPORT_MARK, toMarkdown } from "./markdown.ts";
import { buildReport } from "./report.ts";
import { whyNoRules, wordsFor } from "./words.ts";

function rulesText(name: string, { settings, outcome }: State, version: number, rules: LearnedRule[]): string {
  const words = wordsFor(settings.task);
  return `# ${words.rules}: ${name}${version ? ` (v${version})` : ""}\n\n${ruleLines(rules) || words[whyNoRules(outcome)]}\n`;
}

/** Writes each round's rules as they were run, including those that were rolled back. */
export function writeRuleVersions({ folder, name }: Forge, state: State, position: Position): void {
  for (const { round, rules } of [...position.history.rounds, position]) {
    if (round === 0 || !rules) continue;
    const file = path.join(folder, rulesFile(round));
    const text = rulesText(name, state, round, rules);
    if (readText(file) !== text) writeFileAtomic(file, text);
  }
}

export function writeDeliverables(forge: Forge, state: State, position: Position): void {
  const { round, rules } = bestVersion(position.history);
  writeFileAtomic(path.join(forge.folder, "rules.md"), rulesText(forge.name, state, round, rules));
  writeFileAtomic(path.join(forge.folder, "SKILL.md"), skillText(forge.name, state, rules));
  writeReport(forge, buildReport(forge.name, state, position));
}

/** Writes the report, and gives the paths written. A report that somebody wrote by hand is left alone. */
export function writeReport({ folder }: Forge, report: ForgeReport): string[] {
  return Object.entries({ "report.md": toMarkdown(report), "report.html": toHtml(report) }).flatMap(([name, text]) => {
    const file = path.join(folder, name);
    if (fs.existsSync(file) && !readText(file)?.includes(REPORT_MARK)) return [];
    writeFileAtomic(file, text);
    return file;
  });
}
