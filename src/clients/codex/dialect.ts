import { dialect as claude } from "../claude/dialect.ts";
import { type Dialect, plainSessionEvent } from "../protocol/dialect.ts";
import { patchActions } from "../protocol/patch.ts";
import { actionsOf, type Tools } from "../protocol/tools.ts";

/** Codex reads files through the shell. A patch that it sends through the shell comes again as `apply_patch`. */
export const TOOLS: Tools = {
  Bash: (input, make) => [make.run(input.text("command"))],
  apply_patch: (input, make) => patchActions(input.text("command"), make),
};

export const dialect: Dialect = {
  ...claude,
  events: { PreToolUse: "before-tool", PostToolUse: "after-tool", SessionStart: "session-start", Stop: "stop" },
  recognises: ({ payload, env }) => payload.has("turn_id") && !env.CLAUDE_PROJECT_DIR,
  // The payload's `cwd` is wherever the agent sends this one call; the hook itself runs where Codex was started.
  startDir: ({ cwd }) => cwd,
  toolCall: (call) => ({
    actions: actionsOf(TOOLS, call.payload.text("tool_name"), () => call.payload.object("tool_input"), call),
    callId: call.payload.hint("tool_use_id"),
  }),
  sessionEvent: plainSessionEvent,
  // It takes an ask as no objection, and runs the call.
  canAsk: () => false,
};
