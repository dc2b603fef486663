import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../../lib/errors.ts";
import { readEnd } from "../../../lib/read.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { type Inputs, MAX_RUNS } from "../state/schema.ts";
import { COPY_LIMITS, isTooMuchToCopy } from "../workdir/copy-project.ts";

/** How many bytes of one case, and of all cases together, are searched for answers that a rule has copied. */
const MAX_TEXT = 300_000;
const MAX_TEXT_IN_ALL = 3_000_000;

/** The entries of `--cases` or `--holdout`. Hidden files, such as `.gitkeep`, are not cases. */
export function listInputs(option: string, given: string, cwd: string, root: string): Inputs {
  const refuse = (cause: string): UserError => new UserError(`${option} ${given} ${cause}`, 2);
  const named = path.resolve(cwd, given);
  if (!fs.statSync(named, { throwIfNoEntry: false })?.isDirectory()) throw refuse("is not a folder.");
  const folder = fs.realpathSync(named);
  if (isWithin(root, folder)) throw refuse("holds the whole project. Give the inputs a folder of their own.");
  const names = fs.readdirSync(folder).filter((name) => !name.startsWith("."));
  if (names.length === 0) throw refuse("is empty. Put one file or folder in it for each input.");
  if (names.length > MAX_RUNS)
    throw refuse(`has ${names.length} entries, and each is a run. Keep ${MAX_RUNS} at most.`);
  for (const name of names) {
    const cause = whyNotCopied(path.join(folder, name));
    if (cause) throw refuse(`holds ${name}, which ${cause}`);
  }
  return { folder: path.relative(root, folder), names: names.sort() };
}

/** An entry and all that lies under it, through links, the shallowest first. */
function* walk(entry: string): Generator<{ file: string; stats: fs.Stats }> {
  const queue = [entry];
  for (const file of queue) {
    const stats = fs.statSync(file);
    yield { file, stats };
    if (stats.isDirectory()) for (const name of fs.readdirSync(file)) queue.push(path.join(file, name));
  }
}

/** Why a case cannot be copied. Checked first, since a sealed case is only copied after every round is paid for. */
function whyNotCopied(entry: string): string | undefined {
  let files = 0;
  let bytes = 0;
  try {
    for (const { file, stats } of walk(entry)) {
      bytes += stats.size;
      if (isTooMuchToCopy(++files, bytes)) return `has more than ${COPY_LIMITS}. Use a smaller sample.`;
      if (!stats.isFile() && !stats.isDirectory()) return `cannot be copied: ${file} is no plain file. Remove it.`;
    }
    return undefined;
  } catch (error) {
    return `cannot be copied: ${messageOf(error)}. Fix or remove that file or link.`;
  }
}

/** The start of each case's text, by its name. */
export function caseTexts(root: string, { folder, names }: Inputs = { folder: "", names: [] }): Map<string, string> {
  const share = Math.min(MAX_TEXT, Math.floor(MAX_TEXT_IN_ALL / names.length));
  return new Map(names.map((name) => [name, textUnder(path.resolve(root, folder, name), share)]));
}

function textUnder(entry: string, max: number): string {
  const parts: Buffer[] = [];
  let room = max;
  for (const { file } of fs.existsSync(entry) ? walk(entry) : []) {
    const part = readEnd(file, "first", room);
    parts.push(part);
    room -= part.length + 1;
    if (room <= 0) break;
  }
  return parts.join("\n");
}
