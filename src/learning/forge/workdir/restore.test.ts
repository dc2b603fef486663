import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/scratch.ts";
import { copyExactly, restoreCopy } from "./restore.ts";

const contentsOf = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => {
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file);
      const content = stats.isSymbolicLink() ? fs.readlinkSync(file) : stats.isFile() && fs.readFileSync(file, "utf8");
      return [name, stats.mode, content];
    });

test.each([
  "echo new > a/new; mkdir -p b/c",
  "printf X > a/one",
  "rm -r a",
  "rm -r a; ln -s ../outside a",
  "rm two; mkdir two",
  "chmod +x two",
  "rm link; ln -s a link",
  "mv two TWO",
])("`%s` is undone", (change) => {
  const { root } = scratch();
  const [original, copy] = [path.join(root, "original"), path.join(root, "copy")];
  writeFiles(root, { "original/a/one": "1", "original/two": "2", "outside/kept": "" });
  fs.utimesSync(path.join(original, "a/one"), 1e9, 1e9);
  fs.symlinkSync("two", path.join(original, "link"));
  copyExactly(original, copy);
  execFileSync("sh", ["-c", change], { cwd: copy });
  restoreCopy(original, copy);
  expect(contentsOf(copy)).toEqual(contentsOf(original));
  expect(fs.readdirSync(path.join(root, "outside"))).toEqual(["kept"]);
});

test("a file that was not touched is not copied again", () => {
  const { root } = scratch();
  const [original, copy] = [path.join(root, "original"), path.join(root, "copy")];
  writeFiles(root, { "original/one": "1" });
  fs.utimesSync(path.join(original, "one"), 1e9, 1e9 + 0.0004);
  copyExactly(original, copy);
  const held = fs.openSync(path.join(copy, "one"));
  restoreCopy(original, copy);
  expect(fs.fstatSync(held).nlink).toBe(1);
  fs.closeSync(held);
});
