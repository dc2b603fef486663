// Replays the terminal session of each guide. After a change of wording, `npm test -- guides -u` rewrites the output.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, scratch } from "./support/scratch.ts";

const ROOT = path.resolve(import.meta.dirname, "..");
const GUIDES = path.join(ROOT, "docs/guides");

const SESSION = /(?<=^```console\n).*?(?=^```$)/gms;
/** A typed command, with its continuation lines or its heredoc, and the output below it. */
const STEP = /^\$ (.*<<'EOF'\n(?:.*\n)*?EOF|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm;
/** Dates with times, and ids or hashes. */
const CHANGES_EACH_RUN = /\d{4}-\d\d-\d\d \d\d:\d\d|\bp?[0-9a-f]{7,40}\b/g;

/** Whether the guide shows this output. A line that holds only `…` stands for any lines. */
function shows(shown, printed) {
  const steady = (text) => text.replace(CHANGES_EACH_RUN, "#");
  const parts = steady(shown)
    .split(/^ *…\n/m)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join("(?:.*\n)*")}$`).test(steady(printed));
}

/** Types the commands into one shell, in a home that has this repository at ~/rulesmith, and gives what each printed. */
function type(commands) {
  const place = scratch();
  fs.symlinkSync(ROOT, path.join(place.home, "rulesmith"));
  const script = ['exec 2>&1; rulesmith() { node "$BIN" "$@"; }', ...commands.map((line) => `${line}\nprintf '\\0'`)];
  const { stdout } = place.run("/bin/sh", ["-c", script.join("\n")], { cwd: place.home, env: { BIN } });
  return stdout.replaceAll(place.home, "/home/you").split("\0");
}

/** The guide, with what was really printed wherever it shows something else. */
function replay(guide) {
  const outputs = type(guide.match(SESSION).flatMap((session) => [...session.matchAll(STEP)].map((step) => step[1])));
  return guide.replace(SESSION, (session) =>
    session.replace(STEP, (step, command, shown) => {
      const printed = outputs.shift() ?? "(the shell had ended)\n";
      return shows(shown, printed) ? step : `$ ${command}\n${printed}`;
    }),
  );
}

test.each(fs.readdirSync(GUIDES))("%s shows what its commands print", async (name) => {
  const file = path.join(GUIDES, name);
  await expect(replay(fs.readFileSync(file, "utf8"))).toMatchFileSnapshot(file);
});

test("only lines that are left out, times and ids may differ", () => {
  expect(shows("a 1234abc\n…\nd\n", "a 9876fed\nb\nc\nd\n")).toBe(true);
  expect(shows("a\n…\nd\n", "a\nb\nc\n")).toBe(false);
  expect(shows("2 passed\n", "1 passed\n")).toBe(false);
  expect(shows("", "fatal: not a git repository\n")).toBe(false);
});
