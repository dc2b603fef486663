import fs from "node:fs";
import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

/** Whether `report` is linear in the size of the log. */
export default function report({ runs }: BenchOptions): void {
  const place = scratch();
  const rounds = { runs: Math.min(runs, 3), warmUps: 0, memoryRuns: 1 };
  const [small, large] = compare(place, [contender(place, 20_000), contender(place, 200_000)], rounds);
  printMeasures("A report of one log", [small, large]);
  printTarget("time for 200,000 entries over 20,000", large.ms / small.ms, { atMost: 12 });
}

/** Ninety days of twelve projects, in which one call in twenty is stopped, nearly always for another reason. */
function contender(place: Scratch, count: number): Contender {
  const entries = Array.from({ length: count }, (_, index) => {
    const finding = {
      verdict: "ask",
      rule: `rule-${index % 37}`,
      reason: "it writes",
      host: `${index % 4999}.example.com`,
    };
    return {
      id: index.toString(16),
      project: `project-${index % 12}`,
      time: new Date(Date.UTC(2026, 0, 1) + (index / count) * 90 * 86_400_000).toISOString(),
      agent: index % 3 ? "claude" : "codex",
      subject: "curl",
      ...(index % 20 ? { verdict: "pass" } : { verdict: "ask", findings: [finding] }),
    };
  });
  const file = path.join(place.root, `${count}.json`);
  fs.writeFileSync(file, JSON.stringify({ entries }, null, 2));
  return {
    name: `${count} entries`,
    command: [process.execPath, BIN, "report", file, "--json"],
    worked: ({ status, stdout }) => status === 0 && JSON.parse(stdout).calls === count,
  };
}
