import type { Rule } from "../../model/rule.ts";
import { pipeToShell } from "./pipe-to-shell.ts";
import { write } from "./write.ts";

export const httpPack: Rule[] = [write, pipeToShell];
