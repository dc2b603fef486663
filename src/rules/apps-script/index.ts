import type { Rule } from "../../core/rule.ts";
import { claspignore } from "./claspignore.ts";
import { scriptId } from "./script-id.ts";
import { scriptProperties } from "./script-properties.ts";

export const appsScriptPack: Rule[] = [scriptProperties, scriptId, claspignore];
