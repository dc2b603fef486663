import type { Rule } from "../../model/rule.ts";
import { newImport } from "./new-import.ts";

export const instructionsPack: Rule[] = [newImport];
