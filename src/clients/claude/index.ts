import path from "node:path";
import { HOOK_TIMEOUT_SECONDS } from "../../core/gate-limits.ts";
import { defineHookClient } from "../protocol/hook-client.ts";
import { dialect } from "./dialect.ts";
import { claudeUserDir, hookEnv, SHARED_SETTINGS, settings } from "./settings/index.ts";
import { TOOLS } from "./tools.ts";
import { contextSize } from "./transcripts/context-size.ts";

export const claude = defineHookClient({
  name: "claude",
  title: "Claude Code",
  events: {
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    PostToolUseFailure: "after-tool",
    SessionStart: "session-start",
    UserPromptSubmit: "turn-start",
    Stop: "stop",
    InstructionsLoaded: "instructions-loaded",
  },
  tools: TOOLS,
  projectVariable: "CLAUDE_PROJECT_DIR",
  dialect,
  settings,
  entries: {
    fields: { timeout: HOOK_TIMEOUT_SECONDS },
    blockingFields: { onFailure: "block" },
    // The command names no client, since other clients run the hooks in these settings too.
    command: (event) => ({ args: event, startVariable: "CLAUDE_PROJECT_DIR", spareUnless: SHARED_SETTINGS }),
  },
  setup: { signs: [".claude"], hookEnv },
  skillsFolder: ".claude/skills",
  // It puts a skill's arguments in place of `$1` and `$ARGUMENTS`, unless a backslash comes first.
  escapeSkill: (text) => text.replace(/(?<!\\)\$(?=\d|ARGUMENTS)/g, "\\$&"),
  forgeHost: { userSkillsDir: (target) => path.join(claudeUserDir(target), "skills") },
  contextSize,
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
});
