import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../test/support/scratch.ts";
import { lockHolder, tryLock } from "./lock.ts";

test("a lock holds while its process lives, and leaves nothing behind", () => {
  const lock = path.join(scratch().root, "lock");
  const release = tryLock(lock);
  expect([lockHolder(lock), tryLock(lock)]).toEqual([process.pid, undefined]);
  release();
  expect(fs.existsSync(lock)).toBe(false);
  writeFiles(lock, { [`${process.pid}-1`]: "" });
  expect(tryLock(lock)).toBeTypeOf("function");
});
