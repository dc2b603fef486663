import fs from "node:fs";
import type { Example, Rule } from "../src/core/rule.ts";
import { packOf } from "../src/lib/rule-id.ts";
import { exampleText } from "../src/rules/example-text.ts";
import { BUILT_IN_RULES } from "../src/rules/index.ts";

export const REFERENCE_FILE = new URL("../docs/rules.md", import.meta.url);

const INTRO = `# Built-in rules

\`npm run docs\` writes this page from the rules. Each example is a test, judged on the branch \`feature\` of a project
with an ignored \`.env\`, a changed \`src/app.ts\` and an untracked \`notes.txt\`. A rule that guards a little local work
"stops" a call by [saving the work first](undo.md), and asks only when it cannot.`;

const listed = (label: string, examples: Example[]): string[] =>
  examples.map((each) => `${label}  ${exampleText(each)}`);

const section = ({ id, summary, instead, examples }: Rule): string =>
  [
    `### ${id}`,
    `${summary} ${instead.replaceAll("\n", " ")}`,
    ["```text", ...listed("stops ", examples.stops), ...listed("passes", examples.passes), "```"].join("\n"),
  ].join("\n\n");

export function ruleReference(): string {
  const packs = [...new Set(BUILT_IN_RULES.map(({ id }) => packOf(id)))];
  const sections = packs.flatMap((pack) => [
    `## ${pack}`,
    ...BUILT_IN_RULES.filter(({ id }) => packOf(id) === pack).map(section),
  ]);
  return `${[INTRO, ...sections].join("\n\n")}\n`;
}

if (process.argv.includes("--write")) fs.writeFileSync(REFERENCE_FILE, ruleReference());
