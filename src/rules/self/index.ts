import type { ClientSettings } from "../../core/client-settings.ts";
import type { Pack } from "../../core/rule.ts";
import { commands } from "./commands.ts";
import { clientFiles } from "./config-files.ts";
import { guardFilesRule } from "./guard-files.ts";
import { hookSettings } from "./hook-settings.ts";
import { scripts } from "./scripts.ts";
import { unguardedAgent } from "./unguarded-agent.ts";
import { unknownTool } from "./unknown-tool.ts";

/** The rules that keep an agent from switching Guard off. Each client says what its own settings mean. */
export function selfPack(clients: ClientSettings[]): Pack {
  const files = clientFiles(clients);
  return {
    name: "self",
    essential: true,
    rules: [guardFilesRule, hookSettings(files), commands, scripts(files), unguardedAgent(clients), unknownTool],
  };
}
