import fs from "node:fs";

const totals = new Map();
for (const row of fs.readFileSync("input/expenses.csv", "utf8").trim().split("\n").slice(1)) {
  const [category, amount] = row.split(",");
  totals.set(category, (totals.get(category) ?? 0) + Number(amount));
}
const lines = [...totals].sort((a, b) => b[1] - a[1]);
lines.push(["TOTAL", lines.reduce((sum, [, amount]) => sum + amount, 0)]);
fs.writeFileSync("summary.txt", lines.map(([name, amount]) => `${name}: ${amount.toFixed(2)}\n`).join(""));
