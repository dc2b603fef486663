import { createHash } from "node:crypto";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import type { InstallTarget } from "../../core/client-settings.ts";
import { UserError } from "../../lib/errors.ts";
import { formatJson } from "../../lib/json-format.ts";
import { unique } from "../../lib/list.ts";
import { parseJson, readJson, readText } from "../../lib/read.ts";
import { committedText } from "../../workspace/git/blobs.ts";
import { projectPath } from "../../workspace/paths.ts";
import { INSTALL_RECORD } from "../../workspace/root.ts";
import { runtimeDir } from "../../workspace/runtime.ts";
import { Draft } from "./draft.ts";

const texts = v.record(v.string(), v.string());

const settingsSchema = v.object({
  /** The file did not exist, or held only this white space. */
  created: v.optional(v.boolean()),
  blank: v.optional(v.string()),
  /** The lists and objects that were there but empty, with what stood between their brackets. */
  empty: v.optional(texts),
  /** The same for those that stood on one line. */
  inline: v.optional(texts),
  /** The deny entries that are rulesmith's. */
  deny: v.optional(v.array(v.string())),
});

const cloneSchema = v.object({
  version: v.literal(1),
  settings: v.record(v.string(), settingsSchema),
  gitHooks: v.optional(v.boolean()),
});

const installSchema = v.object({
  ...cloneSchema.entries,
  /** The version that wrote the runtime, and the digest of each of its files. */
  rulesmith: v.string(),
  runtime: texts,
  agents: v.array(v.string()),
  /** The clients that `uninstall --agent` took out, which `init` adds again only when it is told to. */
  dropped: v.optional(v.array(v.string())),
  /** The ids of the runtime's rules, so that an upgrade can name the new ones. */
  rules: v.optional(v.array(v.string())),
  github: v.optional(v.boolean()),
  /** False once the user has left out the `/forge` skill. */
  skill: v.optional(v.boolean()),
  /** The pack for Apps Script has been switched on once, and is the user's to switch off. */
  appsScript: v.optional(v.boolean()),
  /** The digest of each other file as it was written, which tells whether the user has edited it since. */
  files: texts,
  /** The `wordingDigest` of each file that the user may make their own. */
  wordings: v.optional(v.array(v.string())),
});

export type SettingsRecord = v.InferOutput<typeof settingsSchema>;
/** What was added to this clone alone. */
export type CloneRecord = v.InferOutput<typeof cloneSchema>;
/** What `init` added. It is committed with the rest, so that any clone can update or undo the install. */
export type InstallRecord = v.InferOutput<typeof installSchema>;

export const installRecordPath = (target: InstallTarget): string =>
  path.join(path.dirname(runtimeDir(target)), INSTALL_RECORD);

/** How records name a file, the same in every clone. */
export const keyOf = (target: InstallTarget, file: string): string =>
  target.scope === "user" ? projectPath(file, target.home) : path.relative(target.root, file);

/** Blind to line endings, which git may convert. */
export const digest = (content: string | Buffer): string =>
  createHash("sha256").update(content.toString().replaceAll("\r\n", "\n")).digest("hex");

/** Blind to all that a formatter of Markdown or YAML changes. */
export const wordingDigest = (content: string | Buffer): string =>
  digest(content.toString().replace(/[\s*_|'"\\-]/g, "")).slice(0, 16);

function parse<Schema extends v.GenericSchema>(schema: Schema, file: string, text: string): v.InferOutput<Schema> {
  const data = parseJson<{ version?: unknown }>(text);
  if (Number(data?.version) > 1) throw UserError.withFix(`${file} was written by a newer rulesmith.`, "Upgrade yours.");
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  throw UserError.withFix(
    `${file} is damaged.`,
    "Restore it from git (after a merge, either side will do) or delete it, then run `rulesmith init`.",
  );
}

export function readInstallRecord(
  target: InstallTarget,
  text = readText(installRecordPath(target)),
): InstallRecord | undefined {
  return text === undefined ? undefined : parse(installSchema, installRecordPath(target), text);
}

export function readCloneRecord(file: string): CloneRecord | undefined {
  const text = readText(file);
  return text === undefined ? undefined : parse(cloneSchema, file, text);
}

/** The edits between two writes of the manifest. The first claims old and new alike, in case they are cut short. */
export function recorded(
  edits: Draft,
  target: InstallTarget,
  old: InstallRecord | undefined,
  next: InstallRecord,
): Draft {
  const both = structuredClone(next);
  for (const [key, record] of Object.entries(both.settings)) {
    const deny = unique([...(record.deny ?? []), ...(old?.settings[key]?.deny ?? [])]);
    if (deny.length > 0) record.deny = deny;
  }
  Object.assign(both.files, old?.files);
  both.wordings &&= [...both.wordings, ...(old?.wordings ?? [])];
  const draft = new Draft();
  // A layout that git or a formatter has changed is no reason to write.
  const same = isDeepStrictEqual(readJson(installRecordPath(target)), JSON.parse(formatJson(next)));
  if (!same) draft.put(installRecordPath(target), formatJson(both));
  draft.follow(edits);
  if (!same) draft.put(installRecordPath(target), formatJson(next));
  return draft;
}

/** The last commit's manifest, which still knows whose deny entries are whose after the folder has been deleted. */
export function committedInstallRecord(target: InstallTarget): InstallRecord | undefined {
  if (target.scope === "user") return undefined;
  const text = committedText(installRecordPath(target), target, target.root);
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), installSchema), text);
  return result.success ? result.output : undefined;
}
