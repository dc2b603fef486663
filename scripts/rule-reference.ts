import fs from "node:fs";
import type { Examples, Rule } from "../src/core/rule.ts";
import { exampleText } from "../src/engine/example-text.ts";
import { builtInPacks } from "../src/rules/index.ts";

export const REFERENCE_FILE = new URL("../docs/rules.md", import.meta.url);

const INTRO = `# Built-in rules

\`npm run docs\` writes this page from the rules. Each example is a test, judged on the branch \`feature\` of a project
with an ignored \`.env\`, a changed \`src/app.ts\` and an untracked \`notes.txt\`. "saves" means that Guard
[saves the work first](undo.md) and lets the call run, and asks only when it cannot save.`;

const listed = (examples: Examples): string[] =>
  Object.entries(examples).flatMap(([label, group]) => group.map((each) => `${label.padEnd(6)}  ${exampleText(each)}`));

const section = ({ id, summary, instead, examples }: Rule): string =>
  [`### ${id}`, `${summary} ${instead.replaceAll("\n", " ")}`, ["```text", ...listed(examples), "```"].join("\n")].join(
    "\n\n",
  );

export function ruleReference(): string {
  const sections = builtInPacks([]).flatMap(({ name, rules }) => [`## ${name}`, ...rules.map(section)]);
  return `${[INTRO, ...sections].join("\n\n")}\n`;
}

if (process.argv.includes("--write")) fs.writeFileSync(REFERENCE_FILE, ruleReference());
