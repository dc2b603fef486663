import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { installPeer, PEER } from "./support/peer.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

// A call that may change files also takes a checkpoint, which the topic `undo` measures.
const CALLS: { kind: string; command: string; worked: Contender["worked"] }[] = [
  {
    kind: "read-only",
    command: "ls -la src && git status 2>&1 | tail -20",
    worked: ({ status, stdout }) => status === 0 && stdout === "",
  },
  {
    kind: "denied",
    command: "git push --force origin main",
    worked: ({ status, stdout, stderr }) => (status === 2 && /push/.test(stderr)) || stdout.includes('"deny"'),
  },
];

/** What one call costs: the command that `init` installs, with logging on, beside Node's own start and two peers. */
export default function hook({ runs }: BenchOptions): void {
  const place = scratch();
  place.rulesmith("init");
  const env = {
    ...place.env,
    PEER_BIN: path.join(installPeer(), "bin/cc-safety-net.js"),
    PLAIN_HOOK: path.join(import.meta.dirname, "support/plain-hook.sh"),
  };

  for (const { kind, command, worked } of CALLS) {
    const input = JSON.stringify({
      session_id: "bench",
      transcript_path: path.join(place.home, ".claude/projects/project/bench.jsonl"),
      cwd: place.project,
      permission_mode: "default",
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_use_id: "toolu_bench",
    });
    const peers = [
      { name: PEER, command: 'node "$PEER_BIN" hook --coding-cli', input, worked },
      { name: "bash and jq", command: 'bash "$PLAIN_HOOK"', input, worked },
    ];
    const measures = compare(
      { project: place.project, env },
      [
        { name: "node -e 0", command: "node -e 0" },
        { name: "rulesmith", command: place.hookCommand(), input, worked },
        ...peers,
      ],
      { runs },
    );
    const [node, ours] = measures;
    printMeasures(`Hook on a ${kind} command: ${command}`, measures);
    printTarget("time over node -e 0", ours.ms / node.ms, { atMost: 1.55 });
    printTarget("peak memory over node -e 0", ours.mb / node.mb, { atMost: 1.3 });
  }
}
