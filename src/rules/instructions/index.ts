import type { Rule } from "../../core/rule.ts";
import { newImport } from "./new-import.ts";

export const instructionsPack: Rule[] = [newImport];
