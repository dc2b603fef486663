import type { Call } from "../../core/call.ts";
import type { DraftCall, DraftUse } from "./frame.ts";

/** What a word or a variable holds, by where it came from. */
export interface Sources {
  /** The calls whose output it is. */
  calls: DraftCall[];
  /** The calls that had any part in a value that came by way of a variable, such as every stage of a pipeline. */
  producers: Call[];
  /** The files whose text it holds. Each counts as copied until that text is printed. */
  files: DraftUse[];
  /** The variables whose whole value it holds. */
  variables: string[];
}

export const noSources = (): Sources => ({ calls: [], producers: [], files: [], variables: [] });

/** Keeps a long line from taking quadratic time. */
const MAX_SOURCES = 32;

function append<Item>(to: Item[], items: Item[] = []): void {
  for (const item of items) if (to.length < MAX_SOURCES && !to.includes(item)) to.push(item);
}

export function addSources(to: Sources, from: Partial<Sources>): void {
  append(to.calls, from.calls);
  append(to.producers, from.producers);
  append(to.files, from.files);
  append(to.variables, from.variables);
}

/** What a variable is given, from all of these. */
export function joinSources(...parts: Partial<Sources>[]): Sources {
  const sources = noSources();
  for (const part of parts) addSources(sources, part);
  return sources;
}

/** Takes the output of these calls away from the screen, and gives those that it took it from. */
export function takeOutput(calls: DraftCall[], readers: DraftCall[] = []): DraftCall[] {
  const taken = calls.filter((call) => call.readers === undefined);
  for (const call of taken) call.readers = readers;
  return taken;
}

/** The calls in a stage of a pipeline that may read its input. A wrapper leaves that to what it runs. */
export function readersIn(stage: DraftCall[]): DraftCall[] {
  const wrappers = new Set(stage.map(({ parent }) => parent));
  const ignoresInput = ({ program, parent, variableInputs }: DraftCall): boolean =>
    (program === "echo" || program === "printf") && parent?.program !== "xargs" && variableInputs.length === 0;
  return stage.filter((call) => !wrappers.has(call) && !ignoresInput(call)).slice(0, MAX_SOURCES);
}

/** Notes that a call is given these as words, or as text on its input. */
export function giveTo(call: DraftCall, { calls, variables }: Sources): void {
  call.variables = variables;
  for (const source of calls) source.readers = [...(source.readers ?? []), call].slice(0, MAX_SOURCES);
}
