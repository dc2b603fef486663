import path from "node:path";
import type { ConfigFile, InstallTarget } from "../../core/client-settings.ts";
import type { HookEvent, ToolResult } from "../../core/event.ts";
import type { Client } from "../client.ts";
import { type Dialect, type HookAnswer, jsonAnswer, plainSessionEvent, refusal } from "./dialect.ts";
import { type HookOptions, hookCommand } from "./hook-command.ts";
import type { Payload } from "./payload.ts";
import { installedFiles } from "./settings.ts";
import type { JsonObject, Setup } from "./setup.ts";
import { actionsOf, agentDir, type Tools, withOriginal } from "./tools.ts";

// The protocol that most clients share. Their settings hold `hooks.EVENT: [{ hooks: [{ type, command }] }]`.
// The command gets `{ hook_event_name, session_id, cwd, tool_name, tool_input }` on stdin, and blocks with exit 2.

export interface HookClientSpec extends Omit<Client, "dialect" | "setup"> {
  /** The client's name for each event. One must be `before-tool`. */
  events: Dialect["events"];
  tools: Tools;
  /** The variable that tells a hook where the client was started. Without one, that is where the hook runs. */
  projectVariable?: string;
  /** A file's whole text before and after an edit, if the payload after the tool holds it. */
  editedText?(payload: Payload): { before?: string; after?: string };
  /** What the payload after a tool says of it. By default, only that its output is `tool_response`. */
  result?(payload: Payload): ToolResult;
  /** Where the client differs from the protocol. By default it cannot ask, so a question becomes a denial. */
  dialect?: Partial<Dialect>;
  /** How the installed entries are written. */
  entries?: {
    /** What each hook holds besides its command, and what the `before-tool` hook holds besides those. */
    fields?: JsonObject;
    blockingFields?: JsonObject;
    command?(event: string): Partial<HookOptions>;
  };
  setup: Pick<Setup, "signs"> & Partial<Setup>;
}

/** Text for the model that stops nothing. */
export const contextAnswer = (hookEventName: string, additionalContext: string): HookAnswer =>
  jsonAnswer({ hookSpecificOutput: { hookEventName, additionalContext } });

const eventFor = ({ events }: HookClientSpec, kind: HookEvent["kind"]): string =>
  Object.keys(events).find((name) => events[name] === kind) ?? "";

const plainResult = (payload: Payload): ToolResult => ({ output: payload.get("tool_response") });

function dialectOf(spec: HookClientSpec): Dialect {
  const { events, tools, projectVariable, editedText, result = plainResult } = spec;
  const [before, after] = [eventFor(spec, "before-tool"), eventFor(spec, "after-tool")];
  return {
    events,
    eventName: (payload) =>
      payload.optionalText("hook_event_name") ??
      (payload.has("tool_response") ? after : payload.has("tool_input") ? before : undefined),
    startDir: (call) =>
      projectVariable ? path.resolve(call.cwd, call.env[projectVariable] || agentDir(call)) : call.cwd,
    session: (payload) => payload.hint("session_id"),
    toolCall: (call, done) => {
      const { payload } = call;
      const actions = actionsOf(tools, payload.text("tool_name"), () => payload.object("tool_input"), call);
      const text = editedText?.(payload);
      return {
        actions: withOriginal(actions, text?.before, text?.after),
        callId: payload.hint("tool_use_id"),
        ...(done && { result: result(payload) }),
      };
    },
    sessionEvent: plainSessionEvent,
    canAsk: () => false,
    beforeTool: ({ verdict, text }) => (verdict === "warn" ? contextAnswer(before, text) : refusal(text)),
    afterTool: ({ verdict, text }, { payload }) =>
      verdict === "warn" ? contextAnswer(payload.hint("hook_event_name") ?? after, text) : refusal(text),
    sessionReply: ({ context, notice, sendBack }, hookEventName) =>
      jsonAnswer({
        ...(sendBack && { decision: "block", reason: sendBack }),
        ...(notice && { systemMessage: notice }),
        ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }),
      }),
    ...spec.dialect,
  };
}

function setupOf(spec: HookClientSpec): Setup {
  const { name, events, tools, settings, projectVariable, entries = {} } = spec;
  const before = eventFor(spec, "before-tool");
  const commandFor = (target: InstallTarget, event: string): string =>
    hookCommand(target, { args: `${event} --agent ${name}`, ...entries.command?.(event), blocks: event === before });

  const hooksFor = (target: InstallTarget, file: ConfigFile) =>
    Object.keys(events).map((event) => {
      const fields = { ...entries.fields, ...(event === before && entries.blockingFields) };
      const hook = { type: "command", command: commandFor(target, event), ...fields };
      // With no matcher, the hook sees every tool.
      return { at: file.eventsAtTop ? [event] : ["hooks", event], entry: { hooks: [hook] } };
    });

  return {
    files: (target) =>
      installedFiles(settings, target).map((file) => ({ ...file, kind: "settings", hooks: hooksFor(target, file) })),
    probe: (target, { command, session }) => ({
      command: commandFor(target, before),
      env: projectVariable ? { [projectVariable]: target.root } : undefined,
      input: JSON.stringify({
        session_id: session,
        cwd: target.root,
        hook_event_name: before,
        tool_name: Object.keys(tools.shell)[0],
        tool_input: { command },
      }),
    }),
    refuses: ({ status }) => status === 2,
    ...spec.setup,
  };
}

/** A client that speaks this protocol, made from a description of it. */
export const defineHookClient = (spec: HookClientSpec): Client => ({
  ...spec,
  dialect: dialectOf(spec),
  setup: setupOf(spec),
});
