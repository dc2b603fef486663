import type { Pack } from "../../core/rule.ts";
import { commands } from "./commands.ts";
import { guardFilesRule } from "./guard-files.ts";
import { hookSettings } from "./hook-settings.ts";
import { scripts } from "./scripts.ts";
import { unguardedAgent } from "./unguarded-agent.ts";

export const selfPack: Pack = {
  name: "self",
  rules: [guardFilesRule, hookSettings, commands, scripts, unguardedAgent],
};
