import type { Agent } from "../agent.ts";
import { dialect } from "./dialect.ts";

export const claude: Agent = {
  name: "claude",
  title: "Claude Code",
  hookSettings: [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
  dialect,
};
