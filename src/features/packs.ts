import { CLIENTS } from "../clients/index.ts";
import type { Pack, Rule } from "../core/rule.ts";
import { appsScriptPack } from "../rules/apps-script/index.ts";
import { dataPack } from "../rules/data/index.ts";
import { deployPack } from "../rules/deploy/index.ts";
import { filesPack } from "../rules/files/index.ts";
import { gitPack } from "../rules/git/index.ts";
import { httpPack } from "../rules/http/index.ts";
import { instructionsPack } from "../rules/instructions/index.ts";
import { secretsPack } from "../rules/secrets/index.ts";
import { selfPack } from "../rules/self/index.ts";

export const PACKS: Pack[] = [
  gitPack,
  secretsPack,
  filesPack,
  deployPack,
  dataPack,
  httpPack,
  instructionsPack,
  appsScriptPack,
  selfPack(CLIENTS.map(({ settings }) => settings)),
];

export const BUILT_IN_RULES: Rule[] = PACKS.flatMap((pack) => pack.rules);

export const BUILT_IN_IDS: string[] = BUILT_IN_RULES.map(({ id }) => id);
