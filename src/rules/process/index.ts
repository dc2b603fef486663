import type { Pack } from "../../core/rule.ts";
import { killAll } from "./kill-all.ts";
import { killByName } from "./kill-by-name.ts";
import { shutdown } from "./shutdown.ts";

export const processPack: Pack = { name: "process", rules: [killByName, killAll, shutdown] };
