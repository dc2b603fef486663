// Builds examples from a clone of jeremyevans/autoforme: each release's commits, and its section of the changelog.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [clone, target = "."] = process.argv.slice(2);
if (!clone) throw new Error("Usage: node build-cases.mjs CLONE [FOLDER]");

const NEWEST = "1.15.0";
const RELEASES = 10;
/** Every third release is for training, and the other six are sealed. */
const isTraining = (index) => index % 3 === 0;

const git = (...args) => execFileSync("git", ["-C", clone, ...args], { encoding: "utf8" });
const sections = git("show", `${NEWEST}:CHANGELOG`).split(/^(?==== )/m);
const heading = (section) => /^=== (?<version>\S+) \((?<date>.+)\)/.exec(section).groups;

for (const [index, section] of sections.slice(0, RELEASES).entries()) {
  const { version, date } = heading(section);
  const range = `${heading(sections[index + 1]).version}..${version}`;
  const files = {
    "input/release.txt": `Version: ${version}\nDate: ${date}\n`,
    "input/commits.txt": git("log", "--date=short", "--format=commit %h%nAuthor: %an%nDate: %ad%n%n%B", range),
    "expected/notes.txt": `${section.trim()}\n`,
  };
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(target, isTraining(index) ? "examples" : "holdout", version, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}
