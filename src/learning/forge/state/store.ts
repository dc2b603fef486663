import fs from "node:fs";
import * as v from "valibot";
import { messageOf, UserError } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { readText } from "../../../lib/read.ts";
import { clip } from "../../../lib/text.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { gateVerdicts } from "../loop/history.ts";
import { computePosition, type Position } from "../loop/position.ts";
import { writeDeliverables, writeRuleVersions } from "../report/write.ts";
import { buildOutline, Outline } from "./outline.ts";
import { type Forge, livePath } from "./paths.ts";
import { type Criterion, type ForgeSettings, STATE_VERSION, State } from "./schema.ts";

/** No step starts once the state file has this size. Running steps still finish, so a larger file must open. */
const FULL_MB = 20;
const MAX_MB = 50;

const sizeInMb = ({ stateFile }: Forge): number => (fs.statSync(stateFile, { throwIfNoEntry: false })?.size ?? 0) / 1e6;

export function refuseWhenFull(forge: Forge): void {
  if (sizeInMb(forge) < FULL_MB) return;
  const fix = "Its report covers the finished rounds. Forge again with fewer runs, cases or checks.";
  throw new UserError(`${projectPath(forge.stateFile, forge.root)} has reached ${FULL_MB} MB. ${fix}`);
}

export interface LoadedForge {
  state: State;
  position: Position;
}

/** Reads a state file. A file that is kept by hand gives only the outline. */
export function readStateFile(forge: Forge): { outline: Outline; state?: State } {
  const file = projectPath(forge.stateFile, forge.root);
  const refuse = (cause: string): UserError => new UserError(`${file} ${cause}`, 2);
  if (sizeInMb(forge) > MAX_MB) throw refuse(`is over ${MAX_MB} MB. Shorten it, or restore it from git.`);
  let json: { version?: unknown; journal?: unknown } | null;
  try {
    json = JSON.parse(readText(forge.stateFile) ?? "");
  } catch (error) {
    throw refuse(`is not valid JSON in UTF-8: ${messageOf(error)}. Fix it, or restore it from git.`);
  }
  if (Number(json?.version) > STATE_VERSION) throw refuse("was written by a newer rulesmith. Upgrade to read it.");
  const parse = <Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> => {
    const parsed = v.safeParse(schema, json);
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    throw refuse(
      `has a missing or bad field, "${v.getDotPath(issue) ?? "scenario"}": ${clip(issue.message, 200)}. Fix it.`,
    );
  };
  return { outline: parse(Outline), state: json?.journal ? parse(State) : undefined };
}

export function readState(forge: Forge): State {
  const { state } = readStateFile(forge);
  if (state) return state;
  throw new UserError(`${forge.name} is kept by hand and records no runs, so it opens only in status and report.`, 2);
}

export function loadForge(forge: Forge): LoadedForge {
  const state = readState(forge);
  return { state, position: computePosition(state) };
}

export const withStateLock = <Result>(forge: Forge, work: () => Result): Result =>
  withLock(livePath(forge, "state.lock"), work);

/** Needs the state lock. The state file is written last, so that a kill midway leaves the step unfinished. */
export function writeState(forge: Forge, state: State): LoadedForge {
  const position = computePosition(state);
  if (position.outcome) Object.assign(state, { outcome: position.outcome, error: undefined });
  state.journal.gates = gateVerdicts(position.history);
  writeRuleVersions(forge, state, position);
  if (state.outcome) writeDeliverables(forge, state, position);
  const json = { version: STATE_VERSION, ...buildOutline(state, position), ...state };
  writeFileAtomic(forge.stateFile, `${JSON.stringify(json, null, 2)}\n`);
  return { state, position };
}

export function newState(settings: ForgeSettings, criteria?: Criterion[]): State {
  const now = new Date().toISOString();
  const journal = { criteria, revisions: {}, runs: {} };
  return { outcome: null, started: now, updated: now, seconds: 0, cost: 0, settings, journal };
}

/** Changes the state while no other process does, and brings the files that follow from it up to date. */
export function updateState(forge: Forge, change: (state: State) => void): LoadedForge {
  return withStateLock(forge, () => {
    const state = readState(forge);
    const { outcome, seconds, updated } = state;
    const now = new Date();
    if (!outcome)
      state.seconds = Math.round(seconds * 10 + Math.max(0, now.getTime() - Date.parse(updated)) / 100) / 10;
    state.updated = now.toISOString();
    change(state);
    return writeState(forge, state);
  });
}
