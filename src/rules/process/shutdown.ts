import { findPhrase, isDryRun } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { byName } from "../../lib/table.ts";
import { runsOnSharedMachine } from "./machine.ts";

const SHUTDOWNS = byName({
  "shutdown reboot halt poweroff": "",
  "systemctl loginctl launchctl": "reboot|poweroff|halt|kexec|soft-reboot",
  "init telinit": "0|6",
  wsl: "--shutdown",
});
/** These cancel a shutdown, or only tell of one. */
const HARMLESS = /^(?:-[ckwa]|--show|--wtmp-only|--when=(?:cancel|show)|\/+[a?])$/;

export const shutdown = defineRule({
  id: "process/shutdown",
  summary: "Shutting down or rebooting ends all work on the machine.",
  instead:
    "Restart only the service in question, or tell the user why the machine must restart and let them approve it.",
  programs: SHUTDOWNS,
  remote: true,
  examples: {
    asks: ["sudo reboot", "shutdown -h now", "ssh web sudo systemctl poweroff"],
    passes: ["shutdown -c", "systemctl restart nginx", "last reboot"],
  },
  check(call) {
    // `shutdown -h` halts, and is no call for help. A `./shutdown` of the project's own is not the system's.
    const isOwnScript = call.script !== undefined && !/\/s?bin\/[^/]+$|system32/i.test(call.script.path);
    const rehearses = call.args.some((arg) => HARMLESS.test(arg)) || (isDryRun(call) && !call.has("-h"));
    const stops = findPhrase(call, SHUTDOWNS.get(call.program)) && !isOwnScript && !rehearses;
    return stops && runsOnSharedMachine(call) ? "ask" : "pass";
  },
});
