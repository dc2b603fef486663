import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../../lib/errors.ts";
import { listFolder, readEnd } from "../../../lib/read.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { type Case, MAX_RUNS } from "../state/schema.ts";
import { COPY_LIMITS, isTooMuchToCopy } from "../workdir/copy-project.ts";

/** How many bytes of one case, and of all cases together, are searched for answers that a rule has copied. */
const MAX_TEXT = 300_000;
const MAX_TEXT_IN_ALL = 3_000_000;

const MAX_EXPECTED_BYTES = 1_000_000;
export const INPUT = "input";
export const EXPECTED = "expected";

const isFolder = (folder: string): boolean => fs.existsSync(folder) && fs.statSync(folder).isDirectory();

/** Hidden files, such as `.gitkeep`, and what file managers, unzippers and Office leave in a folder. */
const isClutter = (name: string): boolean => /^(\.|~\$|(Thumbs\.db|desktop\.ini|__MACOSX)$)/i.test(name);

export const holdsCases = (folder: string): boolean => listFolder(folder).some((name) => !isClutter(name));

/** The entries of a folder of cases. `examples` says that each must be an example. */
export function listCases(option: string, given: string, cwd: string, root: string, examples = false): Case[] {
  const refuse = (cause: string): UserError => new UserError(`${option} ${given} ${cause}`, 2);
  const named = path.resolve(cwd, given);
  if (!isFolder(named)) throw refuse("is not a folder.");
  const folder = path.resolve(fs.realpathSync(named));
  if (isWithin(root, folder)) throw refuse("holds the whole project. Give the inputs a folder of their own.");
  if (examples && [INPUT, EXPECTED].every((part) => isFolder(path.join(folder, part))))
    throw refuse("is one example. Name a folder that holds one or more such folders.");
  const names = fs.readdirSync(folder).filter((name) => !isClutter(name));
  if (names.length === 0) throw refuse("is empty. Put one file or folder in it for each input.");
  if (names.length > MAX_RUNS)
    throw refuse(`has ${names.length} entries, and each is a run. Keep ${MAX_RUNS} at most.`);
  return names.sort().map((name) => {
    const entry = path.join(folder, name);
    const cause = whyNotCopied(entry) ?? (examples ? whyNoExample(entry) : undefined);
    if (cause) throw refuse(`holds ${name}, which ${cause}`);
    return { name, path: path.relative(root, entry), isExample: examples || undefined };
  });
}

function whyNoExample(entry: string): string | undefined {
  const missing = [INPUT, EXPECTED].find((part) => !isFolder(path.join(entry, part)));
  if (missing)
    return `has no ${missing}/. An example is a folder with ${INPUT}/ and, in ${EXPECTED}/, what was made of it.`;
  const files = expectedFiles(entry);
  if (files.length === 0) return `has nothing in ${EXPECTED}/. Put the finished work there.`;
  for (const file of files) {
    const cannot = `has ${EXPECTED}/${file}, and a model cannot read that`;
    const content = readEnd(path.join(entry, EXPECTED, file), "first", MAX_EXPECTED_BYTES + 1);
    if (content.length > MAX_EXPECTED_BYTES) return `${cannot}: it is over 1 MB. Use a smaller example.`;
    if (content.includes(0) || !isUtf8(content) || content.toString("latin1", 0, 5) === "%PDF-")
      return `${cannot}: it is not UTF-8 text. Save it as text, such as Markdown or CSV in UTF-8.`;
  }
  return undefined;
}

/** The files under a folder, relative to it. Clutter is left out. */
export const filesUnder = (folder: string): string[] =>
  [...(isFolder(folder) ? walk(folder) : [])]
    .flatMap(({ file, stats }) => (stats.isFile() ? path.relative(folder, file) : []))
    .filter((file) => !file.split(path.sep).some(isClutter));

const expectedFiles = (entry: string): string[] => filesUnder(path.join(entry, EXPECTED));

/** Whether a run left each of its example's expected files, byte for byte. */
export function matchesExample(root: string, example: Case, workdir: string): boolean {
  const entry = path.resolve(root, example.path);
  const files = example.isExample ? expectedFiles(entry) : [];
  const read = (...parts: string[]): Buffer => readEnd(path.join(...parts), "first", MAX_EXPECTED_BYTES + 1);
  const matches = (file: string): boolean =>
    fs.existsSync(path.join(workdir, file)) && read(workdir, file).equals(read(entry, EXPECTED, file));
  return files.length > 0 && files.every(matches);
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
      fs.accessSync(file, fs.constants.R_OK);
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
export function caseTexts(root: string, cases: Case[]): Map<string, string> {
  const share = Math.min(MAX_TEXT, Math.floor(MAX_TEXT_IN_ALL / cases.length));
  return new Map(cases.map((each) => [each.name, textUnder(path.resolve(root, each.path), share)]));
}

/** A hash of a case's content, which a copy under another name shares. An empty case has only its path. */
export function fingerprint(root: string, { path: entry }: Case): string {
  const hash = createHash("sha256");
  let bytes = 0;
  for (const { file, stats } of walk(path.resolve(root, entry))) {
    if (!stats.isFile()) continue;
    hash.update(fs.readFileSync(file));
    bytes += stats.size;
  }
  return bytes ? hash.digest("hex") : entry;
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
