import type { Pack } from "../../core/rule.ts";
import { newImport } from "./new-import.ts";

export const instructionsPack: Pack = { name: "instructions", rules: [newImport] };
