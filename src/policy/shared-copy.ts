// The stored copy of a pack under `extends`. The code calls such a pack a shared policy, since `Pack` is a group of
// built-in rules. A copy is one file that holds its own pin, so that it is replaced whole or not at all.
import { createHash } from "node:crypto";
import path from "node:path";
import * as v from "valibot";
import { shortHash } from "../lib/hash.ts";
import { withLf } from "../lib/text-file.ts";

/** Formatters rewrite a `.yaml` file, which would break its pin. */
export const COPY_EXTENSION = ".yaml.txt";
const COPY_VERSION = 1;
const HEADER = /^# .*\n# (\{.*\})\n/;

const pinSchema = v.object({
  version: v.number(),
  /** The entry of `extends`, as written. */
  source: v.string(),
  /** The git commit or the package's version. */
  revision: v.optional(v.string()),
  sha256: v.string(),
});

export interface Copy extends v.InferOutput<typeof pinSchema> {
  /** The policy, without the header. */
  body: string;
}

const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");

/** `parent` is the copy that extends this one. The ref is no part of the name, so that a new ref shows as a diff. */
export function copyFile(folder: string, source: string, parent?: string): string {
  const place = source.replace(/#[^:]*/, "");
  const words = place.replace(/\.(?:git|ya?ml)\b/g, "").match(/[\w-]+/g) ?? [];
  const hash = shortHash(`${path.basename(parent ?? "")} ${place}`).slice(0, 8);
  return path.join(folder, [...words.slice(-2).map((word) => word.slice(0, 24)), hash].join("-") + COPY_EXTENSION);
}

export function formatCopy({ source, revision, body }: Pick<Copy, "source" | "revision" | "body">): string {
  const pin = { version: COPY_VERSION, source, revision, sha256: sha256(body) };
  return `# A copy of a pack, pinned by the hash below. Edit its source, not this file.\n# ${JSON.stringify(pin)}\n${body}`;
}

/** The copy, or what is wrong with it. Git may have converted its line endings. */
export function parseCopy(saved: string): Copy | "altered" | "newer" {
  const text = withLf(saved);
  const [header = "", json] = HEADER.exec(text) ?? [];
  const pin = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), json);
  if (pin.success && pin.output.version > COPY_VERSION) return "newer";
  const body = text.slice(header.length);
  return v.is(pinSchema, pin.output) && pin.output.sha256 === sha256(body) ? { ...pin.output, body } : "altered";
}
