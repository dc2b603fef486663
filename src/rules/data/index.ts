import type { Rule } from "../../core/rule.ts";
import { drop } from "./drop.ts";
import { flush } from "./flush.ts";
import { reset } from "./reset.ts";
import { volumes } from "./volumes.ts";

export const dataPack: Rule[] = [reset, drop, flush, volumes];
