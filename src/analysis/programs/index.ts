import { memoize } from "../../lib/memoize.ts";
import { byName } from "../../lib/table.ts";
import { DATA_PROGRAMS } from "./data.ts";
import { DEPLOY_PROGRAMS } from "./deploy.ts";
import { FILE_PROGRAMS } from "./files.ts";
import { GIT_PROGRAMS } from "./git.ts";
import { HTTP_PROGRAMS } from "./http.ts";
import type { Program } from "./program.ts";
import { TOOL_PROGRAMS } from "./tools.ts";
import { WRAPPERS } from "./wrappers.ts";

const SOURCES = [
  FILE_PROGRAMS,
  TOOL_PROGRAMS,
  byName(GIT_PROGRAMS),
  DEPLOY_PROGRAMS,
  DATA_PROGRAMS,
  byName(HTTP_PROGRAMS),
];

function merge(first: Program, second: Program): Program {
  const merged = { ...first, ...second, options: `${first.options ?? ""} ${second.options ?? ""}` };
  if (first.subcommands && second.subcommands) merged.subcommands = { ...first.subcommands, ...second.subcommands };
  return merged;
}

/** All that is known of a program's options. */
export const describeProgram: (name: string) => Program | undefined = memoize((name) => {
  const entries = SOURCES.flatMap((source) => source.get(name) ?? []);
  if (entries.length > 0) return entries.reduce(merge);
  const wrapper = WRAPPERS.get(name);
  return wrapper && !wrapper.under ? { options: wrapper.options, stopsAtOperand: true } : undefined;
});
