import path from "node:path";
import { compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, scratch } from "./support/scratch.ts";

const SIZES = [1000, 10_000];
/** A baseline and three rounds, of three runs each. */
const EXECUTIONS = 12;

const INSTANT_AGENT = `case "$(cat)" in
  "You maintain"*) echo '{"summary":"","edits":[{"op":"add","text":"Write done.txt.","blocker":"exit-status"}]}' ;;
  *"Write done.txt."*) : > done.txt; echo '{"result":"Done"}' ;;
  *) echo '{"result":"Not done"}' ;;
esac
`;

const sourceFile = (index: number): [string, string] => [
  `src/part-${index % 200}/file-${index}.ts`,
  Array.from({ length: 60 }, (_, line) => `export const value${line} = ${index * line};\n`).join(""),
];

/** Forge's own cost: a whole forge with an agent that answers at once, beside a bare copy of the same project. */
export default function forge(): void {
  for (const size of SIZES) {
    const place = scratch(Object.fromEntries(Array.from({ length: size }, (_, index) => sourceFile(index))));
    place.write({ "../agent.sh": INSTANT_AGENT });
    const env = { ...place.env, BIN, AGENT: path.join(place.home, "agent.sh"), COPY: path.join(place.root, "copy") };
    const start = `node "$BIN" forge start Task --check 'test -f done.txt' --agent-command 'sh "$AGENT"'`;
    const measures = compare(
      { project: place.project, env },
      [
        { name: "one cp -R and rm", command: 'cp -R src "$COPY" && rm -rf "$COPY"' },
        {
          name: `forge, ${EXECUTIONS} executions`,
          command: `rm -rf memory; ${start}`,
          worked: ({ stdout }) => stdout.includes("converged") && stdout.includes("9/9"),
        },
      ],
      { runs: 2, warmUps: 0, memoryRuns: 1 },
    );
    printMeasures(`Forge with an instant agent, in a repository of ${size} files`, measures);
    printTarget("seconds an execution", measures[1].ms / 1000 / EXECUTIONS, { atMost: 2 });
    printTarget("peak memory in MB", measures[1].mb, { atMost: 200 });
  }
}
