import type { Rule } from "../../core/rule.ts";
import { commit } from "./commit.ts";
import { overwrite } from "./overwrite.ts";
import { read } from "./read.ts";
import { stage } from "./stage.ts";

export const secretsPack: Rule[] = [read, overwrite, stage, commit];
