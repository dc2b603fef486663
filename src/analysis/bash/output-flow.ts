import type { DraftCall } from "./frame.ts";

/** What a word or a variable holds, by where it came from. */
export interface Sources {
  /** The calls whose output it is. */
  calls: DraftCall[];
  /** The variables whose whole value it holds. */
  variables: string[];
}

export const noSources = (): Sources => ({ calls: [], variables: [] });

/** Keeps a long line from taking quadratic time. */
const MAX_SOURCES = 32;

export function addSources(to: Sources, { calls, variables }: Partial<Sources>): void {
  to.calls.push(...(calls ?? []).slice(0, MAX_SOURCES - to.calls.length));
  to.variables.push(...(variables ?? []).slice(0, MAX_SOURCES - to.variables.length));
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
  for (const source of new Set(calls)) source.readers = [...(source.readers ?? []), call].slice(0, MAX_SOURCES);
}
