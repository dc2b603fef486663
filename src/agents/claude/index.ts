import type { Agent } from "../agent.ts";
import { dialect } from "./dialect.ts";
import { claudeHeadless } from "./headless.ts";
import { claudeSetup } from "./setup.ts";

export const claude: Agent = {
  name: "claude",
  title: "Claude Code",
  hookSettings: [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
  dialect,
  setup: claudeSetup,
  headless: claudeHeadless,
  skillsFolder: ".claude/skills",
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
};
