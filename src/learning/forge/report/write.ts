import fs from "node:fs";
import path from "node:path";
import { idsOf } from "../../../lib/list.ts";
import { readText } from "../../../lib/read.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { forgedRules } from "../loop/evidence.ts";
import { bestVersion } from "../loop/history.ts";
import type { Position } from "../loop/position.ts";
import { deliveryHash, RULES_FILE } from "../skill/delivered.ts";
import { readSkillFiles, writeSkillFiles } from "../skill/files.ts";
import { ruleList } from "../skill/rule-list.ts";
import { skillText } from "../skill/text.ts";
import { rulesFile } from "../state/outline.ts";
import { EARLIER, type Forge, RUNS } from "../state/paths.ts";
import type { LearnedRule, State } from "../state/schema.ts";
import type { ForgeReport } from "./document.ts";
import { toHtml } from "./html.ts";
import { REPORT_MARK, toMarkdown } from "./markdown.ts";
import { buildReport } from "./report.ts";
import { whyNoRules, wordsOf } from "./words.ts";

/** Git gets the result alone. The file ignores itself, since Forge writes it wherever it runs. */
const IGNORED = ["/.gitignore", `/${RUNS}/`, `/${EARLIER}/`, "/rules-v*.md", ""].join("\n");

function rulesText(name: string, { settings, outcome }: State, version: number, rules: LearnedRule[]): string {
  const words = wordsOf(settings);
  return `# ${words.rules}: ${name}${version ? ` (v${version})` : ""}\n\n${ruleList(rules, words) || words[whyNoRules(outcome)]}\n`;
}

/** Writes each round's rules as they were run, including those that were rolled back. */
export function writeRuleVersions({ folder, name }: Forge, state: State, position: Position): void {
  const ignore = path.join(folder, ".gitignore");
  if (!fs.existsSync(ignore)) writeFileAtomic(ignore, IGNORED);
  for (const { round, rules } of [...position.history.rounds, position]) {
    if (round === 0 || !rules) continue;
    const file = path.join(folder, rulesFile(round));
    const text = rulesText(name, state, round, rules);
    if (readText(file) !== text) writeFileAtomic(file, text);
  }
}

/** Writes the report and, unless this is a verification, the rules and the skill. It notes them in `state`. */
export function writeDeliverables(forge: Forge, state: State, position: Position): void {
  const { folder, name } = forge;
  writeReport(forge, buildReport(forge, state, position));
  if (state.settings.verify) return;
  const rules = forgedRules(position.history);
  const files = idsOf(readSkillFiles(folder));
  if (state.delivered && state.delivered !== deliveryHash(forge)) {
    // The person edited the rules of an unfinished forge, which went on without the edits.
    const kept = path.join(folder, EARLIER, `edited-${deliveryHash(forge).slice(0, 8)}`);
    for (const file of [RULES_FILE, ...files].filter((each) => fs.existsSync(path.join(folder, each))))
      fs.cpSync(path.join(folder, file), path.join(kept, file));
  }
  for (const file of files.filter((each) => !idsOf(rules).includes(each))) fs.rmSync(path.join(folder, file));
  writeSkillFiles(folder, rules);
  writeFileAtomic(path.join(folder, RULES_FILE), rulesText(name, state, bestVersion(position.history).round, rules));
  writeFileAtomic(path.join(folder, "SKILL.md"), skillText(name, state, rules));
  state.delivered = deliveryHash(forge);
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
