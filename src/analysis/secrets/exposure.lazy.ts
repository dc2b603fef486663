import type { Call, FileUse } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { SEARCHERS } from "../bash/hidden-output.ts";
import { textAt } from "../file-text.ts";
import { secretLines } from "./file-secrets.ts";
import { filtered, type Line, showsSecret } from "./filters.ts";
import { secretsOfVariable } from "./known.ts";
import { isSecretName } from "./names.ts";
import { patternsOf, toRegExp } from "./pattern-filters.ts";

/** Stands for a value that cannot be seen from here. */
const SAMPLE = "q0z1jx2wv3qk4zj5xw6vq7";
/** The agent's shell may hold more than the hook's own environment does. */
const USUAL_VARIABLES = [
  "ANTHROPIC_API_KEY",
  "AWS_SECRET_ACCESS_KEY",
  "DB_PASSWORD",
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "OPENAI_API_KEY",
  "STRIPE_SECRET_KEY",
];
const MAX_SIMULATED_LENGTH = 256 * 1024;

const setting = (name: string): Line => ({ text: `${name}=${SAMPLE}`, secrets: [SAMPLE] });
const ANY_SETTING: Line = { ...setting("NAME"), isSample: true };
const ANY_VALUE: Line = { text: SAMPLE, secrets: [SAMPLE], isSample: true };

/** Every call that a call's output passes through. */
function downstream(call: Call): Call[] {
  const found = new Set([call]);
  for (const each of found) for (const reader of each.readers ?? []) found.add(reader);
  return [...found];
}

/** A search for a secret's name is meant to find it, whether or not it is there yet. */
const soughtIn = (patterns: string[]): Line[] =>
  patterns
    .flatMap((pattern) => pattern.replace(/\\[a-zA-Z]/g, " ").match(/\w+/g) ?? [])
    .filter((word) => isSecretName(word) || isSecretName(`A_${word.toUpperCase()}`))
    .map(setting);

const soughtBy = (call: Call): Line[] =>
  soughtIn(
    downstream(call).flatMap((each) => (SEARCHERS.includes(each.program) && !each.has("-v") ? patternsOf(each) : [])),
  );

/**
 * Whether a secret among the lines that a call prints gets past the filters after it, to the screen. With `anywhere`,
 * it also counts when one gets to a file, a variable or another program.
 */
function escapes(lines: Line[], call: Call, anywhere: boolean, seen = new Set<Call>()): boolean {
  if (call.outputHidden || !lines.some(showsSecret)) return false;
  if (!call.readers || (anywhere && (call.readers.length === 0 || call.files.some(({ access }) => access === "write"))))
    return true;
  return call.readers.some((reader) => {
    if (seen.has(reader)) return false;
    const printed = filtered(lines, reader);
    return printed ? escapes(printed, reader, anywhere, seen.add(reader)) : anywhere;
  });
}

/** Whether a value that a call prints would be seen. */
export const showsValue = (call: Call): boolean =>
  escapes([call.args.some((word) => word.includes(`=${UNKNOWN}`)) ? ANY_SETTING : ANY_VALUE], call, false);

const listsWithColons = (call: Call): boolean => call.program === "heroku" && !call.has("-s", "--shell");

/** The same for a call that may print values with their names, so that a filter can keep the names alone. */
export const showsListing = (call: Call): boolean =>
  escapes([listsWithColons(call) ? { ...ANY_SETTING, text: `NAME: ${SAMPLE}` } : ANY_SETTING], call, false);

/** Whether a listing of the environment would show a secret. `reader` is the program that reads it from a file. */
export function showsEnvironment(call: Call, { env }: Workspace, reader?: Call): boolean {
  const own = Object.entries(call.remote ? {} : env).map(([name, value = ""]) => ({
    text: `${name}=${value}`,
    secrets: secretsOfVariable(name, value),
  }));
  const lines = [...own, ...USUAL_VARIABLES.map(setting), ...soughtBy(call)];
  return escapes((reader ? filtered(lines, reader) : lines) ?? [], call, false);
}

function linesOf({ path, glob }: FileUse, workspace: Workspace, call?: Call): Line[] {
  const isLocal = !call?.remote && !glob && isKnown(path);
  // A file that is not there yet may be written earlier on the line.
  const text = isLocal ? (workspace.readText(path) ?? (call && textAt(path, call, workspace))) : undefined;
  if (text === undefined) return /env|\.vars/i.test(path.slice(path.lastIndexOf("/"))) ? [ANY_SETTING] : [ANY_VALUE];
  if (text.length > MAX_SIMULATED_LENGTH || text.includes("\0")) return [ANY_VALUE];
  return secretLines(text).map(({ text, secrets }) => ({
    text,
    secrets: secrets.map(({ value }) => value).filter(Boolean),
  }));
}

/** The programs that can show a part of a file. Any other shows it whole, whatever it holds today. */
const NARROWS = [...SEARCHERS, "cut", "sed", "gsed", "awk", "gawk", "mawk", "nawk", "jq", "yq"];

/** Whether a read of a secret file provably lets no secret out: it shows names alone, masks, or harmless lines. */
export function showsNoSecret(use: FileUse, workspace: Workspace, call: Call | undefined): boolean {
  if (!call) {
    const pattern = use.pattern === undefined ? undefined : toRegExp(use.pattern, "extended", "i");
    if (!pattern) return false;
    const lines = [...linesOf(use, workspace), ...soughtIn([pattern.source])];
    return !lines.some((line) => showsSecret(line) && (line.isSample || pattern.test(line.text)));
  }
  if (!downstream(call).some(({ program }) => NARROWS.includes(program))) return false;
  const lines = [...linesOf(use, workspace, call), ...soughtBy(call)];
  const printed = filtered(lines, call);
  return printed !== undefined && !escapes(printed, call, true);
}
