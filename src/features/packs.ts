import { CLIENTS } from "../clients/index.ts";
import type { Pack, Rule } from "../core/rule.ts";
import { builtInPacks } from "../rules/index.ts";

export const PACKS: Pack[] = builtInPacks(CLIENTS.map(({ settings }) => settings));

export const BUILT_IN_RULES: Rule[] = PACKS.flatMap((pack) => pack.rules);
