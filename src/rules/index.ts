import type { Pack, Rule } from "../core/rule.ts";
import { appsScriptPack } from "./apps-script/index.ts";
import { dataPack } from "./data/index.ts";
import { deployPack } from "./deploy/index.ts";
import { filesPack } from "./files/index.ts";
import { gitPack } from "./git/index.ts";
import { httpPack } from "./http/index.ts";
import { instructionsPack } from "./instructions/index.ts";
import { secretsPack } from "./secrets/index.ts";
import { selfPack } from "./self/index.ts";

export const PACKS: Pack[] = [
  gitPack,
  secretsPack,
  filesPack,
  deployPack,
  dataPack,
  httpPack,
  instructionsPack,
  appsScriptPack,
  selfPack,
];

export const BUILT_IN_RULES: Rule[] = PACKS.flatMap((pack) => pack.rules);

export const BUILT_IN_IDS: string[] = BUILT_IN_RULES.map(({ id }) => id);
