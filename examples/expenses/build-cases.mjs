// Builds made-up months of expenses and their summaries: `node build-cases.mjs FOLDER MONTH...`, with months from 1 to 12.
import fs from "node:fs";
import path from "node:path";

const [folder, ...months] = process.argv.slice(2);
const CATEGORIES = ["food", "travel", "office", "travel", "food"];
const money = (cents) => (cents / 100).toFixed(2);

for (const month of months) {
  const rows = CATEGORIES.map((category, index) => ({ category, cents: 900 + ((month * 7919 * 7 ** index) % 9001) }));
  const sum = (some) => some.reduce((total, { cents }) => total + cents, 0);
  const totals = [...new Set(CATEGORIES)]
    .map((name) => ({ name, cents: sum(rows.filter(({ category }) => category === name)) }))
    .sort((a, b) => b.cents - a.cents);
  for (const [name, lines] of Object.entries({
    "input/expenses.csv": ["category,amount", ...rows.map(({ category, cents }) => `${category},${money(cents)}`)],
    "expected/summary.txt": [
      ...totals.map(({ name, cents }) => `${name}: ${money(cents)}`),
      `TOTAL: ${money(sum(rows))}`,
    ],
  })) {
    const file = path.join(folder, `2026-${month.padStart(2, "0")}`, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${lines.join("\n")}\n`);
  }
}
