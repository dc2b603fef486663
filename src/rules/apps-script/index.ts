import type { Pack } from "../../core/rule.ts";
import { claspignore } from "./claspignore.ts";
import { scriptId } from "./script-id.ts";
import { scriptProperties } from "./script-properties.ts";

export const appsScriptPack: Pack = {
  name: "apps-script",
  optIn: true,
  exemptedBy: "envModule",
  rules: [scriptProperties, scriptId, claspignore],
};
