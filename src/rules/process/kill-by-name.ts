import { actor } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import { runsOnSharedMachine } from "./machine.ts";
import { sharedNameKilledBy } from "./victims.lazy.ts";

const ON_WINDOWS =
  "End your own process by its id, with `Stop-Process -Id 1234` or `taskkill /PID 1234`. `netstat -ano` shows the id behind each port.";

export const killByName = defineRule({
  id: "process/kill-by-name",
  summary: "Killing by a name such as `node` also ends the user's other work, and often the agent itself.",
  instead:
    'Kill your own process by its id (`kill 1234`), its port (`lsof -ti :3000 | xargs kill`) or its whole command (`pkill -f "next dev"`).',
  programs: ["pkill", "killall", "kill", "taskkill", "fkill"],
  remote: true,
  examples: {
    denies: [
      "pkill node",
      "killall -9 python3",
      "taskkill /F /IM node.exe",
      "pgrep node | xargs kill",
      "kill $(pidof java)",
    ],
    passes: [
      "kill 4312",
      "kill %1",
      'pkill -f "next dev"',
      "lsof -ti :3000 | xargs kill",
      "docker exec web pkill node",
    ],
  },
  check(call) {
    const name = runsOnSharedMachine(call) ? sharedNameKilledBy(call) : undefined;
    if (name === undefined) return "pass";
    const reason = `${actor(call)} would end every \`${name}\` process, and not only yours`;
    const onWindows = call.typed !== undefined || call.program === "taskkill";
    return { verdict: "deny", reason, ...(onWindows && { instead: ON_WINDOWS }) };
  },
});
