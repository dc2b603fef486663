import path from "node:path";
import type { Client } from "../client.ts";
import { contextSize } from "./context-size.ts";
import { dialect } from "./dialect.ts";
import { claudeHeadless } from "./headless.ts";
import { claudeSetup, claudeUserDir } from "./setup.ts";

export const claude: Client = {
  name: "claude",
  title: "Claude Code",
  hookSettings: [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
  dialect,
  setup: claudeSetup,
  headless: claudeHeadless,
  skillsFolder: ".claude/skills",
  forgeHost: { userSkillsDir: (place) => path.join(claudeUserDir(place), "skills") },
  contextSize,
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
};
