import type { InstructionFiles } from "../../protocol/instruction-files.ts";
import { SHARED_SETTINGS } from "../settings/index.ts";
import { baseFolderOf, expandBraces, matcherOf } from "./globs.ts";
import { RULES_DIR, ruleFiles } from "./rule-files.ts";
import { BY_GLOB, loadHookFault } from "./settings.ts";
import { startupFiles } from "./startup.ts";

export const claudeInstructionFiles: InstructionFiles = {
  rulesDir: RULES_DIR,
  ruleFiles,
  startupFiles,
  globs: { baseFolderOf, expandBraces, matcherOf },
  loads: { byGlob: BY_GLOB, settingsFile: SHARED_SETTINGS, whyUnreported: loadHookFault },
};
