import type { Pack } from "../../core/rule.ts";
import { frameworkConsole } from "./console.ts";
import { device } from "./device.ts";
import { drop } from "./drop.ts";
import { flush } from "./flush.ts";
import { inlineScript } from "./inline-script.ts";
import { reset } from "./reset.ts";
import { volumes } from "./volumes.ts";

export const dataPack: Pack = {
  name: "data",
  rules: [reset, drop, frameworkConsole, inlineScript, flush, volumes, device],
};
