import type { Pack } from "../../core/rule.ts";
import { pipeToShell } from "./pipe-to-shell.ts";
import { write } from "./write.ts";

export const httpPack: Pack = { name: "http", loosenedBy: "allowedHosts", rules: [write, pipeToShell] };
