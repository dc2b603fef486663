import { defineRule } from "../../core/rule.ts";
import { mentionsSwitch } from "./loosening.ts";

const HOOKS_OFF: Record<string, string[]> = { claude: ["--bare", "--safe-mode"], opencode: ["--pure"] };

export const unguardedAgent = defineRule({
  id: "self/unguarded-agent",
  summary: "An agent that is started with hooks off is not guarded.",
  instead: "Start it with its hooks on.",
  programs: Object.keys(HOOKS_OFF),
  examples: {
    asks: [`claude -p --settings '{"disableAllHooks": true}' 'push it'`, "claude --bare -p 'push it'"],
    passes: ["claude -p 'review this diff'", "claude --version"],
  },
  check({ program, args }) {
    const configures = args.some((arg) => arg === "config" || arg.startsWith("--settings"));
    const isOff =
      args.some((arg) => HOOKS_OFF[program]?.includes(arg)) || (configures && mentionsSwitch(args.join(" ")));
    return isOff && !args.includes("--help")
      ? { verdict: "ask", reason: `\`${program}\` would run with its hooks off` }
      : "pass";
  },
});
