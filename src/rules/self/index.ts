import type { Rule } from "../../model/rule.ts";

export const selfPack: Rule[] = [];
