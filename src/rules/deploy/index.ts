import type { Rule } from "../../core/rule.ts";
import { production } from "./production.ts";
import { publish } from "./publish.ts";
import { script } from "./script.ts";
import { unnamedTarget } from "./unnamed-target.ts";

export const deployPack: Rule[] = [production, unnamedTarget, script, publish];
