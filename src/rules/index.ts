import type { ClientSettings } from "../core/client-settings.ts";
import type { Pack } from "../core/rule.ts";
import { appsScriptPack } from "./apps-script/index.ts";
import { cloudPack } from "./cloud/index.ts";
import { dataPack } from "./data/index.ts";
import { deployPack } from "./deploy/index.ts";
import { filesPack } from "./files/index.ts";
import { gitPack } from "./git/index.ts";
import { githubPack } from "./github/index.ts";
import { httpPack } from "./http/index.ts";
import { instructionsPack } from "./instructions/index.ts";
import { processPack } from "./process/index.ts";
import { secretsPack } from "./secrets/index.ts";
import { selfPack } from "./self/index.ts";

/** Every built-in pack. `self` protects the settings of these clients. */
export const builtInPacks = (clients: ClientSettings[]): Pack[] => [
  gitPack,
  secretsPack,
  filesPack,
  deployPack,
  dataPack,
  cloudPack,
  githubPack,
  processPack,
  httpPack,
  instructionsPack,
  appsScriptPack,
  selfPack(clients),
];
