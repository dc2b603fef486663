import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { forgeProject } from "./support/forge.ts";

const PASSING = ["--check", "true", "--runs", "1"];
const STATE = "memory/forge-state-t.json";
const refusal = (status, message) => ({ status, stderr: expect.stringMatching(message) });

/** Sparse, so that it takes no room. */
function grow(place, file, bytes) {
  place.write({ [file]: "" });
  fs.truncateSync(path.join(place.project, file), bytes);
}

test("a long task, frequency or input is refused", () => {
  const place = forgeProject();
  expect(place.start([], "x".repeat(20_001))).toMatchObject(refusal(2, /task has 20001 characters.*in a file/));
  expect(place.start(["--every", "1".repeat(201)])).toMatchObject(refusal(2, /--every has 201/));
  expect(place.rulesmith(["forge"], { input: "x".repeat(4_000_001) })).toMatchObject(refusal(1, /over 4 MB/));
  expect(place.has("memory")).toBe(false);
});

test("what cannot be copied is refused before any step", () => {
  const place = forgeProject({}, { "linked/a/kept": "" });
  fs.symlinkSync("gone", path.join(place.project, "linked/a/link"));
  grow(place, "large/a", 3 * 1024 ** 3);
  expect(place.start(["--holdout", "linked"])).toMatchObject(refusal(2, /holds a, which cannot be copied.*link/));
  expect(place.start(["--cases", "large"])).toMatchObject(refusal(2, /holds a, which has more than.*2 GB/));
  expect(place.start(PASSING)).toMatchObject(refusal(1, /project has more than.*gitignore/));
  expect(place.steps()).toEqual([]);
});

test("a checker that floods its output is not taken to pass", () => {
  const check = "echo 'not ok 1 - early'; yes log | head -c 5000000; echo 'ok 2 - late'";
  expect(forgeProject().start(["--check", check])).toMatchObject(refusal(1, /more than 4 MB.*logs to a file/));
});

test("resume takes a new time limit", () => {
  const place = forgeProject();
  const ended = place.start([...PASSING, "--setup", "sleep 0.5", "--step-minutes", "0.0001"]);
  expect(ended).toMatchObject(refusal(1, /setup.*past the limit.*--step-minutes/));
  expect(place.rulesmith(["forge", "resume", "t", "--step-minutes", "5"]).status).toBe(0);
});

test("files that a run does not keep are counted", () => {
  const place = forgeProject({
    execute: (_, { fs }) => {
      for (let index = 0; index < 203; index++) fs.writeFileSync(`file-${index}`, "");
      return { result: "Done" };
    },
  });
  place.start(PASSING);
  expect(place.made("runs/r0-execute-1/files-left-out.txt")).toContain("3 files");
});

test("a full state starts no step and still opens; one past its limits is refused", () => {
  const place = forgeProject();
  place.start(["--check", "false", "--runs", "1", "--setup", "false"]);
  const state = place.state();
  const runs = { other: { result: "x".repeat(2e7), obstacles: [], observed: [], refusedTools: [], files: [] } };
  const status = (changes) => {
    place.write({ [STATE]: JSON.stringify({ ...state, ...changes }) });
    return place.rulesmith(["forge", "status", "t"]);
  };
  expect(status({ begun: true, journal: { revisions: {}, runs } }).status).toBe(0);
  expect(place.rulesmith(["forge", "resume", "t"])).toMatchObject(refusal(1, /reached 20 MB.*fewer runs/));
  expect(status({ settings: { ...state.settings, runs: 1e9 } })).toMatchObject(refusal(2, /settings.runs/));
  expect(status({ updated: "yesterday" })).toMatchObject(refusal(2, /updated/));
  expect(status({ rounds: Array(1001).fill({}) })).toMatchObject(refusal(2, /more than 1000 rounds/));
  grow(place, STATE, 6e7);
  expect(place.rulesmith(["forge", "status", "t"])).toMatchObject(refusal(2, /over 50 MB/));
});
