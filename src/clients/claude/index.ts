import path from "node:path";
import type { Client } from "../client.ts";
import { dialect } from "./dialect.ts";
import { claudeHeadless } from "./headless.ts";
import { claudeSetup, claudeUserDir } from "./setup.ts";
import { contextSize } from "./transcripts/context-size.ts";

export const claude: Client = {
  name: "claude",
  title: "Claude Code",
  hookSettings: [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
  dialect,
  setup: claudeSetup,
  headless: claudeHeadless,
  skillsFolder: ".claude/skills",
  forgeHost: { userSkillsDir: (target) => path.join(claudeUserDir(target), "skills") },
  contextSize,
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
};
