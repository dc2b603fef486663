import fs from "node:fs";
import path from "node:path";
import { UserError } from "../model/errors.ts";
import { isWithin } from "../repo/paths.ts";
import type { Inputs } from "./state.ts";

const MOST_CASES = 100;
/** How much of one case is searched for answers that a rule has copied. */
const MOST_TEXT = 300_000;

/** The entries of `--cases` or `--holdout`. Hidden files, such as `.gitkeep`, are not cases. */
export function listInputs(option: string, given: string, cwd: string, root: string): Inputs {
  const refuse = (cause: string): UserError => new UserError(`${option} ${given} ${cause}`, 2);
  const named = path.resolve(cwd, given);
  if (!fs.statSync(named, { throwIfNoEntry: false })?.isDirectory()) throw refuse("is not a folder.");
  const folder = fs.realpathSync(named);
  if (isWithin(root, folder)) throw refuse("holds the whole project. Give the inputs a folder of their own.");
  const names = fs.readdirSync(folder).filter((name) => !name.startsWith("."));
  if (names.length === 0) throw refuse("is empty. Put one file or folder in it for each input.");
  if (names.length > MOST_CASES)
    throw refuse(`has ${names.length} entries, and each is a run. Keep ${MOST_CASES} at most.`);
  return { folder: path.relative(root, folder), names: names.sort() };
}

/** The start of each case's text, by its name. */
export function caseTexts(root: string, cases: Inputs | undefined): Map<string, string> {
  return new Map(cases?.names.map((name) => [name, textUnder(path.resolve(root, cases.folder, name))]));
}

function textUnder(entry: string): string {
  const buffer = Buffer.alloc(MOST_TEXT, "\n");
  const queue = [entry];
  let length = 0;
  for (const file of queue) {
    if (length >= MOST_TEXT || queue.length > 10_000) break;
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) queue.push(...fs.readdirSync(file).map((name) => path.join(file, name)));
    if (!stats?.isFile()) continue;
    const descriptor = fs.openSync(file, "r");
    length += fs.readSync(descriptor, buffer, length, MOST_TEXT - length, 0) + 1;
    fs.closeSync(descriptor);
  }
  return buffer.toString("utf8", 0, length);
}
