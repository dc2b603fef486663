import type { Rule } from "../../core/rule.ts";
import { pipeToShell } from "./pipe-to-shell.ts";
import { write } from "./write.ts";

export const httpPack: Rule[] = [write, pipeToShell];
