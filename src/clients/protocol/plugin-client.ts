import type { InstallTarget } from "../../core/client-settings.ts";
import { HOOK_TIMEOUT_SECONDS } from "../../core/gate-limits.ts";
import { ownProgram } from "../../lib/own-program.ts";
import type { Client } from "../client.ts";
import { type Dialect, jsonAnswer, refusal } from "./dialect.ts";
import { defineHookClient, type HookClientSpec } from "./hook-client.ts";
import { posixCommand } from "./hook-command.ts";
import prelude from "./plugin.txt";
import probe from "./plugin-probe.txt";
import { installedFiles } from "./settings.ts";
import { launcherPath } from "./windows-hook.ts";

// A client with no command hooks loads a JavaScript plugin, which runs the hook's commands itself. Each plugin starts
// with `plugin.txt`, and sends the payloads of `hook-client.ts` unless its dialect says otherwise.

export interface PluginClientSpec extends Omit<HookClientSpec, "events" | "entries"> {
  /** The client's own part of the plugin. */
  plugin: string;
  /** An expression that puts `call.command` to the loaded `plugin` as the client would, and gives any refusal. */
  tryShell: string;
}

const EVENTS: Dialect["events"] = {
  beforeTool: "before-tool",
  afterTool: "after-tool",
  sessionStart: "session-start",
  turnStart: "turn-start",
  stop: "stop",
};

const dialect: Partial<Dialect> = {
  canAsk: ({ payload }) => payload.get("can_ask") === true,
  beforeTool: ({ verdict, text }) =>
    verdict === "deny" ? refusal(text) : jsonAnswer(verdict === "ask" ? { question: text } : { context: text }),
  afterTool: ({ text }) => jsonAnswer({ context: text }),
  replaceOutput: (output, objection) => jsonAnswer({ output, context: objection?.text }),
  sessionReply: ({ context, sendBack }) => jsonAnswer({ context, sendBack }),
};

export function definePluginClient(spec: PluginClientSpec): Client {
  const pathIn = (target: InstallTarget): string => installedFiles(spec.settings, target)[0]?.path ?? "";

  function textFor(target: InstallTarget): string {
    const commands = Object.keys(EVENTS).map((event) => [
      event,
      posixCommand(target, { args: `${event} --agent ${spec.name}`, blocks: event === "beforeTool" }),
    ]);
    const start = prelude
      .replace("{{timeoutMs}}", String(HOOK_TIMEOUT_SECONDS * 1000))
      .replace("{{install}}", () =>
        JSON.stringify({ agent: spec.name, scope: target.scope, launcher: launcherPath(target) }),
      )
      .replace("{{commands}}", () => JSON.stringify(Object.fromEntries(commands), null, 2));
    return `${start}\n${spec.plugin}`;
  }

  return defineHookClient({
    ...spec,
    events: EVENTS,
    dialect: { ...dialect, ...spec.dialect },
    setup: {
      files: (target) => [{ kind: "own", path: pathIn(target), text: textFor(target) }],
      probe: (target, call) => ({
        command: [ownProgram("node"), "-e", probe.replace("{{tryShell}}", spec.tryShell), pathIn(target)],
        input: JSON.stringify({ ...call, cwd: target.root }),
      }),
      ...spec.setup,
    },
  });
}
