import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { statOf } from "../../lib/file-names.ts";
import { type Store, writeWhole } from "./store.ts";

const headerOf = (content: Buffer): Buffer => Buffer.from(`blob ${content.length}\0`);

export const blobId = (content: Buffer): string =>
  createHash("sha1").update(headerOf(content)).update(content).digest("hex");

/** Stores bytes as a loose git object, as `git hash-object -w` would, for less than the cost of starting git. */
export function writeBlob(store: Store, content: Buffer): string {
  const id = blobId(content);
  const file = store.path("objects", id.slice(0, 2), id.slice(2));
  // As in git, an object that is used again is made to look new, so that no `gc` under way removes it.
  if (statOf(file)?.size) {
    fs.utimesSync(file, new Date(), new Date());
  } else {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeWhole(file, deflateSync(Buffer.concat([headerOf(content), content]), { level: 1 }));
  }
  return id;
}
