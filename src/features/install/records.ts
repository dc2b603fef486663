import { createHash } from "node:crypto";
import path from "node:path";
import * as v from "valibot";
import { type Place, runtimeDir } from "../../clients/setup.ts";
import { UserError } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { projectPath } from "../../workspace/paths.ts";
import { runGit } from "../../workspace/run-git.ts";
import { Draft } from "./draft.ts";

const texts = v.record(v.string(), v.string());

const settingsSchema = v.object({
  /** The file did not exist, or held only this white space. */
  created: v.optional(v.boolean()),
  blank: v.optional(v.string()),
  /** The lists and objects that were there but empty, with what stood between their brackets. */
  empty: v.optional(texts),
  /** The deny entries that are rulesmith's. */
  deny: v.optional(v.array(v.string())),
});

const cloneSchema = v.object({
  version: v.literal(1),
  settings: v.record(v.string(), settingsSchema),
  gitHooks: v.optional(v.boolean()),
});

const manifestSchema = v.object({
  ...cloneSchema.entries,
  /** The version that wrote the runtime, and the digest of each of its files. */
  rulesmith: v.string(),
  runtime: texts,
  agents: v.array(v.string()),
  github: v.optional(v.boolean()),
  /** The pack for Apps Script has been switched on once, and is the user's to switch off. */
  appsScript: v.optional(v.boolean()),
  /** The digest of each other file as it was written, which tells whether the user has edited it since. */
  files: texts,
});

export type SettingsRecord = v.InferOutput<typeof settingsSchema>;
/** What was added to this clone alone. */
export type CloneRecord = v.InferOutput<typeof cloneSchema>;
/** What `init` added. It is committed with the rest, so that any clone can update or undo the install. */
export type Manifest = v.InferOutput<typeof manifestSchema>;

export const manifestPath = (place: Place): string => path.join(path.dirname(runtimeDir(place)), "install.json");

/** How records name a file, the same in every clone. */
export const keyOf = (place: Place, file: string): string =>
  projectPath(file, place.scope === "user" ? place.home : place.root);

/** Blind to line endings, which git may convert. */
export const digest = (content: string | Buffer): string =>
  createHash("sha256").update(content.toString().replaceAll("\r\n", "\n")).digest("hex");

export const recordText = (record: CloneRecord | Manifest): string => `${JSON.stringify(record, null, 2)}\n`;

function parse<Schema extends v.GenericSchema>(schema: Schema, file: string, text: string): v.InferOutput<Schema> {
  let data: { version?: unknown } | undefined;
  try {
    data = JSON.parse(text);
  } catch {
    // The schema's failure below says what to do.
  }
  if (Number(data?.version) > 1) throw new UserError(`${file} was written by a newer rulesmith. Upgrade yours.`);
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  throw new UserError(
    `${file} is damaged. Restore it from git (after a merge, either side will do) or delete it, then run \`rulesmith init\`.`,
  );
}

export function readManifest(place: Place, text = readText(manifestPath(place))): Manifest | undefined {
  return text === undefined ? undefined : parse(manifestSchema, manifestPath(place), text);
}

export function readCloneRecord(file: string): CloneRecord | undefined {
  const text = readText(file);
  return text === undefined ? undefined : parse(cloneSchema, file, text);
}

/** The edits between two writes of the manifest. The first claims old and new alike, in case they are cut short. */
export function recorded(edits: Draft, place: Place, old: Manifest | undefined, next: Manifest): Draft {
  const both = structuredClone(next);
  for (const [key, record] of Object.entries(both.settings)) {
    const deny = [...new Set([...(record.deny ?? []), ...(old?.settings[key]?.deny ?? [])])];
    if (deny.length > 0) record.deny = deny;
  }
  Object.assign(both.files, old?.files);
  const draft = new Draft();
  // Line endings that git has converted are no reason to write.
  const same = digest(readText(manifestPath(place)) ?? "") === digest(recordText(next));
  if (!same) draft.put(manifestPath(place), recordText(both));
  draft.follow(edits);
  if (!same) draft.put(manifestPath(place), recordText(next));
  return draft;
}

/** The last commit's manifest, which still knows whose deny entries are whose after the folder has been deleted. */
export function committedManifest(place: Place): Manifest | undefined {
  if (place.scope === "user") return undefined;
  const text = runGit(["show", `HEAD:./${keyOf(place, manifestPath(place))}`], { cwd: place.root, env: place.env });
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), manifestSchema), text);
  return result.success ? result.output : undefined;
}
