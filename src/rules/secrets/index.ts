import type { Rule } from "../../model/rule.ts";
import { overwrite } from "./overwrite.ts";
import { read } from "./read.ts";

export const secretsPack: Rule[] = [read, overwrite];
