import type { InstallTarget } from "../core/client-settings.ts";
import type { Env } from "../core/workspace.ts";
import { type HookOptions, hookCommand, type JsonObject, type SettingsFile, type Setup } from "./protocol/setup.ts";

/** Settings shaped like Claude Code's, as one client spells them. */
export interface NestedHooks {
  /** Each event with its matcher, if it needs one. The first judges calls. */
  events: Record<string, string | undefined>;
  command(event: string): HookOptions;
  /** What each hook holds besides its command, and what the one that judges holds besides those. */
  fields: JsonObject;
  judgeFields?: JsonObject;
  shellTool: string;
  /** The variables that the client gives a hook. */
  env?(target: InstallTarget): Env;
}

const judgingEvent = ({ events }: NestedHooks): string => Object.keys(events)[0] ?? "";

const commandFor = (target: InstallTarget, hooks: NestedHooks, event: string): string =>
  hookCommand(target, { ...hooks.command(event), blocks: event === judgingEvent(hooks) });

export const nestedEntries = (target: InstallTarget, hooks: NestedHooks): SettingsFile["hooks"] =>
  Object.entries(hooks.events).map(([event, matcher]) => {
    const fields = { ...hooks.fields, ...(event === judgingEvent(hooks) && hooks.judgeFields) };
    const hook = { type: "command", command: commandFor(target, hooks, event), ...fields };
    return { at: ["hooks", event], entry: { ...(matcher && { matcher }), hooks: [hook] } };
  });

export const nestedProbe =
  (hooks: NestedHooks): Setup["probe"] =>
  (target, { command, session }) => ({
    command: commandFor(target, hooks, judgingEvent(hooks)),
    env: hooks.env?.(target),
    input: JSON.stringify({
      session_id: session,
      cwd: target.root,
      hook_event_name: judgingEvent(hooks),
      tool_name: hooks.shellTool,
      tool_input: { command },
    }),
  });
