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
    command: place.hookCommand(),
    input: JSON.stringify({ session_id: "bench", cwd: place.project, tool_name: tool, tool_input: input }),
    worked: ({ status, stderr }) => (stoppedBy ? status === 2 && stderr.includes(stoppedBy) : status === 0),
  };
}

/** What a large policy costs each call, and how the cost of an edit grows with the file. */
export default function policy({ runs }: BenchOptions): void {
  const source = (bytes: number): string => `${LINE.repeat(Math.round(bytes / LINE.length))}const last = 1;\n`;
  const place = scratch({
    ".rulesmith/policy.yaml": manyRules(RULES),
    "src/usual.ts": source(10_000),
    "src/large.ts": source(500_000),
    "src/huge.ts": source(5_000_000),
  });
  place.rulesmith("init");
  const edit = (name: string, file: string, text: string, stoppedBy?: string): Contender => {
    const input = { file_path: path.join(place.project, file), old_string: "last = 1", new_string: `last = ${text}` };
    return hookCall(place, name, "Edit", input, stoppedBy);
  };

  const [node, ...calls] = compare(
    place,
    [
      { name: "node -e 0", command: "node -e 0" },
      hookCall(place, "a harmless command", "Bash", { command: "ls -la src && npm test 2>&1 | tail -20" }),
      hookCall(place, "a denied command", "Bash", { command: "npm verb99 --force" }, "rule-99"),
      edit("an edit of a 10 kB file", "src/usual.ts", "2"),
    ],
    { runs },
  );
  printMeasures(`Hook with ${RULES} user rules`, [node, ...calls]);
  for (const { name, ms } of calls) printTarget(`${name}, over node -e 0`, ms / node.ms, { atMost: 1.5 });

  const [large, huge] = compare(
    place,
    [edit("500 kB", "src/large.ts", "legacy2()", "rule-2"), edit("5 MB", "src/huge.ts", "legacy2()", "rule-2")],
    { runs: Math.min(runs, 15) },
  );
  printMeasures("A new violation at the end of a file that has an old one on every line", [large, huge]);
  printTarget("5 MB over 500 kB", huge.ms / large.ms, { atMost: 12 });
}
