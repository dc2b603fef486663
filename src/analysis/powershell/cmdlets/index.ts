import { memoize } from "../../../lib/memoize.ts";
import type { Value } from "../value.ts";
import { FILE_CMDLETS } from "./files.ts";
import type { Invocation } from "./invocation.ts";
import { PATH_CMDLETS } from "./paths.ts";
import { PIPELINE_CMDLETS } from "./pipeline.ts";
import { PROCESS_CMDLETS } from "./processes.ts";
import { SERVICE_CMDLETS } from "./services.ts";

interface Description {
  /** As `parameters.ts` reads them. Every switch must be listed, since any other name takes a value. */
  parameters: string;
  /** It changes something, unless it is given `-WhatIf`. */
  changes?: boolean;
  run(it: Invocation): Value;
}

/** Each key is a cmdlet's name, then its aliases. Cmdlets that are described alike are joined by commas. */
export type Cmdlets = Record<string, Description>;

export interface Cmdlet extends Description {
  name: string;
}

/** The cmdlet that a name or an alias in lower case stands for. */
export const cmdletNamed: (name: string) => Cmdlet | undefined = memoize((typed) => {
  const all = { ...FILE_CMDLETS, ...PATH_CMDLETS, ...PIPELINE_CMDLETS, ...PROCESS_CMDLETS, ...SERVICE_CMDLETS };
  for (const [key, description] of Object.entries(all)) {
    const names = key.split(", ").map((each) => each.toLowerCase().split(" "));
    const [name] = names.find((each) => each.includes(typed)) ?? [];
    if (name) return { name, ...description };
  }
  return undefined;
});
