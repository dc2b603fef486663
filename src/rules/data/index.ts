import type { Rule } from "../../model/rule.ts";
import { drop } from "./drop.ts";
import { flush } from "./flush.ts";
import { reset } from "./reset.ts";
import { volumes } from "./volumes.ts";

export const dataPack: Rule[] = [reset, drop, flush, volumes];
