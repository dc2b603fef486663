import path from "node:path";
import { dialect as claude, contextAnswer } from "../claude/dialect.ts";
import { type Dialect, plainSessionEvent, refusal } from "../protocol/dialect.ts";
import { actionsOf, agentDir, type Tools, withOriginal } from "../protocol/tools.ts";

const search: Tools[string] = (input, make) =>
  make.search(input.optionalText("dir_path", "path"), input.optionalTexts("include_pattern", "include"));

export const TOOLS: Tools = {
  run_shell_command: (input, make) => [make.run(input.text("command"), input.optionalText("dir_path", "directory"))],
  read_file: (input, make) => [make.read(input.text("file_path", "absolute_path"))],
  read_many_files: (input, make) =>
    input.texts("include").flatMap((entry) => (/[*?[{]/.test(entry) ? make.search(".", [entry]) : make.read(entry))),
  grep_search: search,
  search_file_content: search,
  write_file: (input, make) => [make.write(input.text("file_path"), input.text("content"))],
  replace: (input, make) => [
    make.replace(input.text("file_path"), {
      from: input.text("old_string"),
      to: input.text("new_string"),
      all: input.get("allow_multiple") === true,
    }),
  ],
};

export const dialect: Dialect = {
  ...claude,
  events: { BeforeTool: "before-tool", AfterTool: "after-tool", SessionStart: "session-start", AfterAgent: "stop" },
  recognises: ({ payload }) =>
    ["BeforeTool", "AfterTool", "AfterAgent"].includes(payload.hint("hook_event_name") ?? ""),
  eventName: (payload) =>
    payload.optionalText("hook_event_name") ?? (payload.has("tool_input") ? "BeforeTool" : undefined),
  startDir: (call) => path.resolve(call.cwd, call.env.GEMINI_PROJECT_DIR || agentDir(call)),
  toolCall: (call) => {
    const { payload } = call;
    const actions = actionsOf(TOOLS, payload.text("tool_name"), () => payload.object("tool_input"), call);
    const shown = (key: string): string | undefined => payload.hint("tool_response", "returnDisplay", key);
    return { actions: withOriginal(actions, shown("originalContent"), shown("newContent")) };
  },
  sessionEvent: plainSessionEvent,
  // An ask hangs a headless run, and nothing tells a hook that the run is headless.
  canAsk: () => false,
  warnsAfterwards: true,
  beforeTool: ({ verdict, text }) => (verdict === "warn" ? {} : refusal(text)),
  // A refusal here would hide the tool's own result.
  afterTool: ({ text }) => contextAnswer("AfterTool", text),
};
