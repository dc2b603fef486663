// What `init` tells the user in words, since a diff of the runtime and the hook commands cannot be read.
import type { Client } from "../../clients/client.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Policy } from "../../core/policy.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { BUILT_IN_RULES } from "../packs.ts";
import { Draft } from "./draft.ts";
import { FIRST_RULES } from "./first-release.ts";
import { type InstallRecord, keyOf } from "./records.ts";
import { SettingsEditor } from "./settings.ts";
import { clientsIn, localSettings, sharedSettings } from "./target.ts";

const MAX_COMMAND_LENGTH = 100;

const PURPOSES = {
  "before-tool": "judges each tool call before it runs",
  "after-tool": "checks what a tool call wrote and printed",
  "session-start": "prepares a session, and shows the inbox",
  "turn-start": "notes the state of the files when a turn starts",
  stop: "runs when the agent ends its turn",
  "instructions-loaded": "logs which instruction files load",
};

const titled = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [[title, ...lines.map((line) => `  ${line}`)].join("\n")] : [];

function newRules(old: InstallRecord, policy: Policy): string[] {
  const known = old.rules ?? FIRST_RULES;
  const lines = BUILT_IN_RULES.filter(({ id }) => !known.includes(id)).map(
    ({ id, summary }) => `${id}${policy.disabled.includes(id) ? " (off)" : ""}: ${summary}`,
  );
  return titled("New rules, which `rulesmith rules RULE` explains:", lines);
}

function newHooks({ title, dialect }: Client, editors: SettingsEditor[]): string[] {
  const lines = editors.flatMap((settings) =>
    settings.missingHooks().map((event) => {
      const kind = dialect.events[event];
      const state = settings.hookedEvents().includes(event) ? "changed" : "new";
      return `${event} (${state})${kind ? `: ${PURPOSES[kind]}` : ""}`;
    }),
  );
  return titled(`Hooks for ${title}:`, lines);
}

/** The rules and hooks that the install on disk lacks. */
export function upgradeNotes(target: InstallTarget, old: InstallRecord, policy: Policy): string[] {
  const disk = new Draft();
  const hooks = clientsIn(old).flatMap((client) =>
    newHooks(
      client,
      sharedSettings(target, [client]).map((file) => new SettingsEditor(file, disk.text(file.path))),
    ),
  );
  return [...newRules(old, policy), ...hooks];
}

/** The other hooks in the settings that hold rulesmith's. One that does Guard's job would answer each call a second time. */
export function otherHookNotes(target: InstallTarget, clients: Client[], draft: Draft): string[] {
  return [...sharedSettings(target, clients), ...localSettings(target, clients)].flatMap((file) =>
    titled(
      `${keyOf(target, file.path)} has hooks of your own, which stay. Remove any whose job Guard now does:`,
      new SettingsEditor(file, draft.text(file.path))
        .otherHooks()
        .map(({ event, command }) => `${event}: ${clip(oneLine(command), MAX_COMMAND_LENGTH)}`),
    ),
  );
}
