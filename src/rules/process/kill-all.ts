import { defineRule } from "../../core/rule.ts";
import { runsOnSharedMachine } from "./machine.ts";
import { killsEverything } from "./victims.lazy.ts";

export const killAll = defineRule({
  id: "process/kill-all",
  summary: "Killing everything also ends the user's other work.",
  instead: "Stop only what you started, by its id, its port or its own name, as in `kill 1234` or `pm2 stop web`.",
  programs: ["kill", "pkill", "killall", "killall5", "taskkill", "pm2", "fuser", "tmux", "docker", "podman"],
  remote: true,
  examples: {
    denies: [
      "kill -9 -1",
      "pkill -u $USER",
      "pm2 kill",
      "ssh web 'pm2 delete all'",
      "fuser -km /var/spool",
      "docker stop $(docker ps -q)",
      "lsof -ti tcp | xargs kill",
    ],
    passes: [
      "kill -1 4312",
      "pkill -P $$",
      "pm2 delete web",
      "fuser -k 3000/tcp",
      "docker stop $(docker ps -q --filter name=web)",
    ],
  },
  check: (call) => (runsOnSharedMachine(call) && killsEverything(call) ? "deny" : "pass"),
});
