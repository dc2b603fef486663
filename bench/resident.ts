import { execFileSync } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoringCodes } from "../src/lib/errors.ts";
import { manyRules } from "./support/many-rules.ts";
import { type Contender, compare } from "./support/measure.ts";
import { installPeer, PEER } from "./support/peer.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { callHook, payload, pidOf, startResident } from "./support/resident.ts";
import { type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const READ_ONLY = "ls -la src && git status | tail -20";
const DENIED = "git push --force origin main";
const OUTPUT = "src/app.ts:12: const total = items.length * 2;\n".repeat(108);

const passes: Contender["worked"] = ({ status, stdout }) => status === 0 && stdout === "";
const denies: Contender["worked"] = ({ status, stdout, stderr }) =>
  (status === 2 && /push/.test(stderr)) || stdout.includes('"deny"');

async function withResident(files: Record<string, string>): Promise<Scratch> {
  const place = scratch(files);
  place.rulesmith("init");
  await startResident(place);
  return place;
}

function timeCalls(title: string, place: Scratch, runs: number, others: Contender[]): void {
  const after = { hook_event_name: "PostToolUse", tool_response: { stdout: OUTPUT, stderr: "" } };
  const calls: Contender[] = [
    { name: "a read-only call", command: place.hookCommand(), input: payload(place, READ_ONLY), worked: passes },
    { name: "a denied call", command: place.hookCommand(), input: payload(place, DENIED), worked: denies },
    {
      name: "after a call, 5 kB of output",
      command: place.hookCommand("PostToolUse"),
      input: payload(place, READ_ONLY, after),
      worked: passes,
    },
  ];
  const [node, ...measures] = compare(place, [{ name: "node -e 0", command: "node -e 0" }, ...calls, ...others], {
    runs,
    warmUps: 10,
    memoryRuns: 0,
  });
  printMeasures(title, [node, ...measures]);
  for (const { name, ms } of measures.slice(0, calls.length))
    printTarget(`${name}, over node -e 0`, ms / node.ms, { atMost: 0.2 });
}

function peers(place: Scratch): Contender[] {
  const [input, worked] = [payload(place, DENIED), denies];
  place.env.PEER_BIN = path.join(installPeer(), "bin/cc-safety-net.js");
  place.env.PLAIN_HOOK = path.join(import.meta.dirname, "support/plain-hook.sh");
  return [
    { name: "denied, with no resident", command: `RULESMITH_RESIDENT=0; ${place.hookCommand()}`, input, worked },
    { name: `denied by ${PEER}`, command: 'node "$PEER_BIN" hook --coding-cli', input, worked },
    { name: "denied by bash and jq", command: 'bash "$PLAIN_HOOK"', input, worked },
  ];
}

function timeCheckpoint(place: Scratch, runs: number): void {
  const [node, call] = compare(
    place,
    [
      { name: "node -e 0", command: "node -e 0" },
      {
        name: "with one changed file",
        command: `echo $$ >src/0.ts; ${place.hookCommand()}`,
        input: payload(place, "node build.js"),
        worked: passes,
      },
    ],
    { runs, memoryRuns: 0 },
  );
  printMeasures("A call that takes a checkpoint, in 1,000 files", [node, call]);
  printTarget("time over node -e 0", call.ms / node.ms, { atMost: 0.6 });
}

async function measureMemory(place: Scratch): Promise<void> {
  const pid = pidOf(place);
  const sizes: number[] = [];
  for (let calls = 1; calls <= 10_000; calls++) {
    await callHook(place, calls % 10 ? `${READ_ONLY} ${calls}` : DENIED);
    if (calls === 1000 || calls === 10_000)
      sizes.push(Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024);
  }
  const [early = 0, late = 0] = sizes;
  console.log(`\nThe resident process holds ${early.toFixed(0)} MB after 1,000 calls`);
  printTarget("MB after 10,000 calls", late, { atMost: 100 });
  printTarget("over its size after 1,000", late / early, { atMost: 1.1 });
}

/** Kills the process at a random moment of a call, each time that it is back. */
async function killDuringCalls(place: Scratch): Promise<void> {
  const logged = (): number => JSON.parse(place.rulesmith("log", "--summary", "--json")).summary.verdicts.deny;
  const before = logged();
  let [passed, kills] = [0, 0];
  for (let calls = 0; calls < 500; calls++) {
    const [pid, status] = [pidOf(place), callHook(place, DENIED)];
    if (pid && Math.random() < 0.3) {
      await sleep(Math.random() * 10);
      // The last kill may not have taken effect when the id was read.
      if (ignoringCodes(["ESRCH"], () => process.kill(pid, "SIGKILL"))) kills++;
    }
    if ((await status) !== 2) passed++;
  }
  console.log(`\n500 denied calls, with the resident process killed ${kills} times`);
  printTarget("calls that passed", passed, { atMost: 0 });
  printTarget("calls missing from the log, or in it twice", Math.abs(logged() - before - 500), { atMost: 0 });
}

/** What a call costs when the resident process answers it, and whether that process stays small and safe. */
export default async function resident({ runs }: BenchOptions): Promise<void> {
  const place = await withResident(
    Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`src/${n}.ts`, `export default ${n};\n`])),
  );
  timeCalls("Calls that the resident process answers", place, runs, peers(place));
  timeCalls(
    "The same, under a policy of 100 rules",
    await withResident({ ".rulesmith/policy.yaml": manyRules(100) }),
    runs,
    [],
  );
  timeCheckpoint(place, runs);
  await measureMemory(place);
  await killDuringCalls(place);
  // One that is still starting would write into the scratch folder while it is removed.
  await startResident(place);
}
