import type { Pack } from "../../core/rule.ts";
import { production } from "./production.ts";
import { publish } from "./publish.ts";
import { script } from "./script.ts";
import { unnamedTarget } from "./unnamed-target.ts";

export const deployPack: Pack = {
  name: "deploy",
  tightenedBy: "productionWords",
  rules: [production, unnamedTarget, script, publish],
};
