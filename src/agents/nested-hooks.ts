import { hookCommand, type JsonObject, type Place, type SettingsFile } from "./setup.ts";

/** Settings shaped like Claude Code's, as one client spells them. */
export interface NestedHooks {
  agent: string;
  /** Each event with its matcher, if it needs one. The first judges calls. */
  events: Record<string, string | undefined>;
  /** What each hook holds besides its command. */
  fields: JsonObject;
}

export const nestedCommand = (place: Place, { agent, events }: NestedHooks, event: string): string =>
  hookCommand(place, { args: `${event} --agent ${agent}`, blocks: event === Object.keys(events)[0] });

export const nestedEntries = (place: Place, hooks: NestedHooks): SettingsFile["hooks"] =>
  Object.entries(hooks.events).map(([event, matcher]) => ({
    at: ["hooks", event],
    entry: {
      ...(matcher && { matcher }),
      hooks: [{ type: "command", command: nestedCommand(place, hooks, event), ...hooks.fields }],
    },
  }));
