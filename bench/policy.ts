import path from "node:path";
import { manyRules } from "./support/many-rules.ts";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const RULES = 100;
const LINE = "export const due = (task) => legacy2(task.start).add(task.days); // an old violation\n";

function hookCall(place: Scratch, name: string, tool: string, input: object, stoppedBy?: string): Contender {
  return {
    name,
    command: `export HOME="${place.home}" CLAUDE_PROJECT_DIR="${place.project}"; ${place.hookCommand()}`,
    input: JSON.stringify({ session_id: "bench", cwd: place.project, tool_name: tool, tool_input: input }),
    worked: ({ status, stderr }) => (stoppedBy ? status === 2 && stderr.includes(stoppedBy) : status === 0),
  };
}

function edit(place: Scratch, name: string, file: string, text: string, stoppedBy?: string): Contender {
  const input = { file_path: path.join(place.project, file), old_string: "last = 1", new_string: `last = ${text}` };
  return hookCall(place, name, "Edit", input, stoppedBy);
}

/** What a large policy costs each call, and how the cost of an edit grows with the file. */
export default function policy({ runs }: BenchOptions): void {
  const source = (bytes: number): string => `${LINE.repeat(Math.round(bytes / LINE.length))}const last = 1;\n`;
  const guarded = (rules: string): Scratch => {
    const place = scratch({
      ".rulesmith/policy.yaml": rules,
      "src/usual.ts": source(10_000),
      "src/large.ts": source(500_000),
      "src/huge.ts": source(5_000_000),
    });
    place.rulesmith("init");
    return place;
  };
  const [plain, place] = [guarded("version: 1\n"), guarded(manyRules(RULES))];

  const calls: Record<string, (at: Scratch, name: string) => Contender> = {
    "a read-only command": (at, name) => hookCall(at, name, "Bash", { command: "ls -la src && git status | tail" }),
    "a denied command": (at, name) => hookCall(at, name, "Bash", { command: "git push -f" }, "git/force-push"),
    "an edit of a 10 kB file": (at, name) => edit(at, name, "src/usual.ts", "2"),
  };
  for (const [what, call] of Object.entries(calls)) {
    const [without, withRules] = compare(place, [call(plain, "no user rules"), call(place, `${RULES} user rules`)], {
      runs,
    });
    printMeasures(`A fresh hook on ${what}`, [without, withRules]);
    printTarget("time with the rules over time without", withRules.ms / without.ms, { atMost: 1.1 });
  }

  const [large, huge] = compare(
    place,
    [
      edit(place, "500 kB", "src/large.ts", "legacy2()", "rule-2"),
      edit(place, "5 MB", "src/huge.ts", "legacy2()", "rule-2"),
    ],
    { runs: Math.min(runs, 15) },
  );
  printMeasures("A new violation at the end of a file that has an old one on every line", [large, huge]);
  printTarget("5 MB over 500 kB", huge.ms / large.ms, { atMost: 12 });
}
