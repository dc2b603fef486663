import fs from "node:fs";
import path from "node:path";
import { Deadline } from "../../src/hook/deadline.ts";
import { readArguments } from "../../src/hook/read-event.ts";
import { respond } from "../../src/hook/respond.ts";
import { scratch } from "./scratch.ts";

/** A scratch project with these rules, and a session of Claude Code in it whose hooks run in this process. */
export function gated(rules: string, files = {}, { env = {}, args = [] } = {}) {
  const place = scratch({ ".rulesmith/policy.yaml": `rules:\n${rules}`, "src/a.js": "one\n", ...files });
  const runsFile = path.join(place.root, "runs");
  const state = { session: "one", calls: 0 };

  /** Gives all that the model or the person is told, and the answer's fields. */
  async function send(event: string, fields = {}) {
    const payload = { hook_event_name: event, session_id: state.session, cwd: place.project, ...fields };
    const answer = await respond({
      args: readArguments([event, ...args]),
      hook: { launcher: "rulesmith.cjs", id: event },
      input: () => JSON.stringify(payload),
      deadline: new Deadline(60_000),
      env: { ...place.env, CLAUDE_PROJECT_DIR: place.project, RUNS: runsFile, ...env },
      cwd: place.project,
    });
    const json = JSON.parse(answer.stdout || "{}");
    const { additionalContext, permissionDecisionReason } = json.hookSpecificOutput ?? {};
    return { ...json, told: answer.stderr || additionalContext || permissionDecisionReason || json.reason || "" };
  }

  /** One tool call, from the hook before it to the hook after it. */
  async function call(tool_name, tool_input, act, fields = {}) {
    const ids = { tool_name, tool_input, tool_use_id: `call-${++state.calls}`, ...fields };
    const before = await send("PreToolUse", ids);
    if (before.told.startsWith("❌")) return before.told;
    const { event = "PostToolUse", ...result } = act() ?? {};
    return before.told + (await send(event, { ...ids, tool_response: { stdout: "" }, ...result })).told;
  }

  return {
    ...place,
    state,
    send,
    /** What the hook says before a command, which is not run. */
    ask: async (command, fields = {}) =>
      (await send("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields })).told,
    /** Tells the hooks that a command ran, with the payload's fields that `act` gives. */
    ran: (command, act = () => ({}), fields = {}) => call("Bash", { command }, act, fields),
    edit: (file, content) =>
      call(
        "Write",
        { file_path: path.join(place.project, file), content },
        () => void place.write({ [file]: content }),
      ),
    /** How often a gate has appended a line to `$RUNS`. */
    runs: () => (fs.existsSync(runsFile) ? fs.readFileSync(runsFile, "utf8").split("\n").length - 1 : 0),
  };
}
