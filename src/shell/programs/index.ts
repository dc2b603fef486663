// The descriptions must stay plain JSON: the hook's bundle holds them worked out (scripts/lean-hook.ts).
import { entryOf } from "../../model/table.ts";
import type { Program } from "../program.ts";
import { DATA_PROGRAMS } from "./data.ts";
import { DEPLOY_PROGRAMS } from "./deploy.ts";
import { FILE_PROGRAMS } from "./files.ts";
import { GIT_PROGRAMS } from "./git.ts";
import { HTTP_PROGRAMS } from "./http.ts";
import { TOOL_PROGRAMS } from "./tools.ts";
import { WRAPPERS, type Wrapper } from "./wrappers.ts";

const SOURCES = [FILE_PROGRAMS, TOOL_PROGRAMS, GIT_PROGRAMS, DEPLOY_PROGRAMS, DATA_PROGRAMS, HTTP_PROGRAMS];
const described = new Map<string, Program | undefined>();

function merge(first: Program, second: Program): Program {
  const merged = { ...first, ...second, options: `${first.options ?? ""} ${second.options ?? ""}` };
  if (first.subcommands && second.subcommands) merged.subcommands = { ...first.subcommands, ...second.subcommands };
  return merged;
}

export const describedNames = (): string[] => [...new Set([...SOURCES, WRAPPERS].flatMap(Object.keys))];

/** How a program runs the rest of its line, if it does. */
export const describeWrapper = (name: string): Wrapper | undefined => entryOf(WRAPPERS, name);

/** All that is known of a program's options. */
export function describeProgram(name: string): Program | undefined {
  if (described.has(name)) return described.get(name);
  const entries = SOURCES.flatMap((source) => entryOf(source, name) ?? []);
  const wrapper = describeWrapper(name);
  if (entries.length === 0 && (!wrapper || wrapper.under)) return undefined;
  const program = entries.length > 0 ? entries.reduce(merge) : { options: wrapper?.options, stopsAtOperand: true };
  described.set(name, program);
  return program;
}
