import { type Dialect, jsonAnswer, plainSessionEvent, refusal } from "../protocol/dialect.ts";
import { patchActions } from "../protocol/patch.ts";
import { actionsOf, agentDir, type Tools } from "../protocol/tools.ts";

export const TOOLS: Tools = {
  bash: (input, make) => [make.run(input.text("command"), input.optionalText("workdir"))],
  read: (input, make) => [make.read(input.text("filePath"))],
  grep: (input, make) => make.search(input.optionalText("path"), input.optionalTexts("include")),
  write: (input, make) => [make.write(input.text("filePath"), input.text("content"))],
  edit: (input, make) => [
    make.replace(input.text("filePath"), {
      from: input.text("oldString"),
      to: input.text("newString"),
      all: input.get("replaceAll") === true,
    }),
  ],
  apply_patch: (input, make) => patchActions(input.text("patchText"), make),
};

/**
 * opencode has no command hooks, so this is spoken with the plugin in `plugin.txt`. That sends a handler's `input` and
 * `output` with the start folder as `cwd`, throws on any exit but 0, and hands `context` to the model.
 */
export const dialect: Dialect = {
  events: { beforeTool: "before-tool", afterTool: "after-tool", sessionStart: "session-start" },
  recognises: ({ payload }) => payload.hint("input", "tool") !== undefined,
  eventName: (payload) =>
    payload.has("output") ? (payload.object("output").has("output") ? "afterTool" : "beforeTool") : undefined,
  startDir: agentDir,
  session: (payload) => payload.hint("input", "sessionID"),
  toolCall: (call, done) => {
    const input = call.payload.object("input");
    const args = () => (done ? input : call.payload.object("output")).object("args");
    return { actions: actionsOf(TOOLS, input.text("tool"), args, call), callId: input.hint("callID") };
  },
  sessionEvent: plainSessionEvent,
  // A plugin can only throw or let the call through.
  canAsk: () => false,
  beforeTool: ({ verdict, text }) => (verdict === "warn" ? jsonAnswer({ context: text }) : refusal(text)),
  afterTool: ({ text }) => jsonAnswer({ context: text }),
  sessionReply: ({ context }) => jsonAnswer({ context }),
};
