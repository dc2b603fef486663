import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { writeFileAtomic } from "./write.ts";

test("a write clears the draft of a process that was killed, and leaves a living one's", () => {
  const [ended, living] = [spawnSync("true").pid, process.ppid].map((pid) => `.rulesmith-draft-${pid}-x`);
  const { project } = scratch({ [`a/${ended}`]: "", [`a/${living}`]: "" });
  writeFileAtomic(path.join(project, "a/file"), "text");
  expect(fs.readdirSync(path.join(project, "a")).sort()).toEqual([living, "file"]);
});

test("a link to a file that does not exist yet stays a link", () => {
  const place = scratch();
  const link = path.join(place.project, "link");
  fs.symlinkSync("../target", link);
  writeFileAtomic(link, "text");
  expect([fs.readlinkSync(link), place.read("../target")]).toEqual(["../target", "text"]);
});
