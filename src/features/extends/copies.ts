// Keeps the copies of the packs under a policy's `extends`.

import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Policy } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import { messageOf, UserError } from "../../lib/errors.ts";
import { listFolder } from "../../lib/read.ts";
import { withLf, withoutBom } from "../../lib/text-file.ts";
import { compilePolicy } from "../../policy/compile.lazy.ts";
import { policyInput } from "../../policy/load.ts";
import type { PolicySource } from "../../policy/read-layers.ts";
import { readYaml, type Source } from "../../policy/read-yaml.ts";
import { COPY_EXTENSION, type Copy, copyFile, formatCopy, parseCopy } from "../../policy/shared-copy.ts";
import type { Draft } from "../install/draft.ts";
import { PACKS } from "../packs.ts";
import { type CopyChange, describeChange } from "./changes.ts";
import { type FoundSource, Sources } from "./sources.ts";

const MAX_BYTES = 1 << 20;

/** Copies by file. Each comes after those that it extends, which is a safe order to write them in. */
type Tree = Map<string, Pick<Copy, "source" | "revision" | "body">>;

const dataOf = (source: Source): { extends?: unknown } => readYaml(source, (data) => data as object);

/** Anything that is not text is left for the policy's compiler to report. */
const extendedBy = (source: Source): string[] =>
  [dataOf(source).extends].flat().filter((name): name is string => typeof name === "string" && name.trim() !== "");

/** The text as the fixers of white space want it, unless that would change its meaning. */
function readPack(file: string, name: string): string {
  if (fs.statSync(file).size > MAX_BYTES) throw new Error("It is larger than 1 MB. Split it into several packs.");
  const text = withLf(withoutBom(fs.readFileSync(file, "utf8")));
  const tidy = text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
  // A failed download leaves an empty file, which would switch off every rule of the pack.
  if (!tidy) throw new Error("It is empty. Restore it, or write `version: 1` in it if it should hold nothing.");
  const data = dataOf({ file: name, text });
  const body = `${tidy}\n`;
  return isDeepStrictEqual(data, dataOf({ file: name, text: body })) ? body : text;
}

function storedCopy(file: string, draft: Draft): ReturnType<typeof parseCopy> | undefined {
  const text = draft.bytes(file)?.toString();
  return text === undefined ? undefined : parseCopy(withoutBom(text));
}

/** The files of a pack's copy and of all that it extends, or undefined when one has yet to be fetched. */
function storedFiles(name: string, folder: string, draft: Draft, parent?: string): string[] | undefined {
  const file = copyFile(folder, name, parent);
  const copy = storedCopy(file, draft);
  // An altered copy is reported by the compiler, and is replaced only on request.
  if (typeof copy === "string") return [file];
  if (copy?.source !== name) return undefined;
  const inner = extendedBy({ file: name, text: copy.body }).map((each) => storedFiles(each, folder, draft, file));
  return inner.includes(undefined) ? undefined : [file, ...inner.flatMap((files) => files ?? [])];
}

/** `chain` leads from the policy to the file that names this pack. */
function fetchTree(
  name: string,
  folder: string,
  sources: Sources,
  chain: [FoundSource, ...FoundSource[]],
  parent?: string,
): Tree {
  try {
    const found = sources.find(name, chain.at(-1) ?? chain[0]);
    if (chain.some(({ file }) => file === found.file)) {
      throw new Error("The packs are circular: this one extends itself. Remove one of these entries from `extends`.");
    }
    const file = copyFile(folder, name, parent);
    const body = readPack(found.file, name);
    const inner = extendedBy({ file: name, text: body }).flatMap((each) => [
      ...fetchTree(each, folder, sources, [...chain, found], file),
    ]);
    return new Map([...inner, [file, { source: name, revision: found.revision, body }]]);
  } catch (error) {
    throw new Error(`The pack \`${name}\` cannot be ${parent ? "used" : "copied"}. ${messageOf(error)}`);
  }
}

interface CopiesRequest {
  /** The policy's text, and the file that its paths start from. */
  policy: Source;
  /** Where the policy and its copies will be read from. */
  stored: PolicySource;
  /** Fetches every pack again, and not only those that have no copy. */
  update?: boolean;
}

export interface Copies {
  files: string[];
  changes: CopyChange[];
  /** The policy with these copies, and without any other owner's layers. */
  policy: Policy;
}

const failure = (cause: string): UserError => new UserError(cause, 2, "Nothing was changed.");

function fetchCopies(draft: Draft, workspace: Workspace, { policy, stored, update }: CopiesRequest) {
  const names = extendedBy(policy);
  const kept = names.map((name) => (update ? undefined : storedFiles(name, stored.copies, draft)));
  const sources = new Sources(workspace);
  try {
    const start = { file: workspace.realPath(policy.file) };
    const trees = names
      .filter((_, index) => !kept[index])
      .map((name) => fetchTree(name, stored.copies, sources, [start]));
    return { kept: kept.flatMap((files) => files ?? []), fetched: new Map(trees.flatMap((tree) => [...tree])) };
  } catch (error) {
    throw failure(`${policy.file}: ${messageOf(error)}`);
  } finally {
    sources.close();
  }
}

export const copiesIn = (folder: string): string[] =>
  listFolder(folder)
    .filter((name) => name.endsWith(COPY_EXTENSION))
    .map((name) => path.join(folder, name));

/** Drafts the copies that the policy needs, and the removal of the rest. It throws unless the policy reads with them. */
export function putCopies(draft: Draft, workspace: Workspace, request: CopiesRequest): Copies {
  const { policy, stored } = request;
  const { kept, fetched } = fetchCopies(draft, workspace, request);
  const unsaved = new Map([...fetched].map(([file, copy]) => [file, formatCopy(copy)]));
  const compiled = compilePolicy({
    ...policyInput(workspace, PACKS, { unsaved: new Map([...unsaved, [policy.file, policy.text]]) }),
    sources: [stored],
  });
  if ("error" in compiled) throw failure(compiled.error);

  const files = [...kept, ...fetched.keys()];
  const changes = [...fetched.keys(), ...copiesIn(stored.copies).filter((file) => !files.includes(file))].flatMap(
    (file) => {
      const old = storedCopy(file, draft);
      const [before, after] = [typeof old === "object" ? old : undefined, fetched.get(file)];
      // A new commit that leaves the pack alone is no reason for a commit in the project.
      if (after && before?.body === after.body && before.source === after.source) return [];
      draft.put(file, unsaved.get(file));
      return before || after ? [describeChange(before, after)] : [];
    },
  );
  return { files, changes, policy: compiled.policy };
}
