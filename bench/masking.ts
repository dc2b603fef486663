import { madeUp, noise } from "../test/support/made-up.ts";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const MB = 1_000_000;
const VALUES = Array.from({ length: 20 }, (_, index) => noise(32, `value ${index}`));

/** A line of a build log, with code, paths and hashes. One in 500 holds a secret's value, and one a token. */
function lineOf(index: number): string {
  if (index % 500 === 0) return `key=${VALUES[(index / 500) % VALUES.length]}`;
  if (index % 500 === 1) return `token ${madeUp(index).github}`;
  if (index % 3 === 0)
    return `src/components/account/SettingsPanel${index}.tsx:12: const result = await loadAccountSettings(userId);`;
  if (index % 3 === 1)
    return `2026-01-05T10:00:00.000Z INFO handled in ${index % 90} ms, status 200, path /api/orders/${index}`;
  return `commit ${noise(40, index, "0123456789abcdef")} Update the dependencies`;
}

function logOf(bytes: number): string {
  const lines: string[] = [];
  for (let index = 0, size = 0; size < bytes; index++) {
    const line = lineOf(index);
    lines.push(line);
    size += line.length + 1;
  }
  return lines.join("\n");
}

/** What masking adds to the hook after a call, in a project with 20 secrets and 200 folders. */
export default function masking({ runs }: BenchOptions): void {
  const folders = Array.from({ length: 200 }, (_, index) => [`src/part${index}/index.ts`, "export {};\n"]);
  const place = scratch({ ".gitignore": ".env\n", ...Object.fromEntries(folders) });
  place.write({ ".env": VALUES.map((value, index) => `SERVICE${index}_TOKEN=${value}\n`).join("") });
  place.rulesmith("init");

  const after = (name: string, stdout: string, holdsSecrets: boolean, unread = ""): Contender => ({
    name,
    command: place.hookCommand("PostToolUse"),
    input: JSON.stringify({
      session_id: "bench",
      cwd: place.project,
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command: "npm run build" },
      unread,
      tool_response: { stdout, stderr: "", interrupted: false },
    }),
    worked: ({ status, stdout: answer }) =>
      status === 0 &&
      answer.includes("masked by") === holdsSecrets &&
      VALUES.every((value) => !answer.includes(value)) &&
      !answer.includes("ghp_"),
  });
  const measures = compare(
    place,
    [
      { name: "node -e 0", command: "node -e 0" },
      after("no output", "", false),
      after("one line", "Build finished in 3 s", false),
      // The hook receives the output whether or not it masks it, so that part is measured apart.
      after("1 MB, only received", "", false, logOf(MB)),
      after("1 MB", logOf(MB), true),
      after("10 MB", logOf(10 * MB), true),
    ],
    { runs: Math.min(runs, 30), memoryRuns: 1 },
  );
  const [node, none, , received, small, large] = measures;
  printMeasures("Masking a command's output", measures);
  printTarget("time that masking 1 MB adds, over node -e 0", (small.ms - received.ms) / node.ms, { atMost: 1 });
  printTarget("time that 10 MB adds, over 1 MB", (large.ms - none.ms) / (small.ms - none.ms), { atMost: 12 });
}
