import fs from "node:fs";
import path from "node:path";
import { BIN, scratch, writeFiles } from "../support/scratch.ts";

const FIXTURES = path.resolve(import.meta.dirname, "../fixtures/releases");

/** The versions that record.ts has recorded. */
export const RELEASES = fs.readdirSync(FIXTURES);

const textOf = (release, name) => fs.readFileSync(path.join(FIXTURES, release, name), "utf8");
export const recorded = (release, name) => JSON.parse(textOf(release, name));

/** The release's history, for `git fast-import`. A save expires by the time in its name, so that is made recent. */
function historyOf(release, root) {
  const text = textOf(release, "repository.txt");
  const savedAt = /(?<=refs\/rulesmith\/undo\/)\d+/g;
  const age = Date.now() - Math.max(...text.match(savedAt).map(Number));
  return text
    .replace(savedAt, (time) => Number(time) + age)
    .replace(/^data \d+\n(.*\{\{root\}\}.*)/gm, (_, blob) => {
      const content = blob.replaceAll("{{root}}", root);
      return `data ${Buffer.byteLength(content)}\n${content}`;
    });
}

/** A scratch home and project, as that release left them. */
export function leftBy(release) {
  const place = scratch();
  place.git("remote", "remove", "origin");
  const imported = place.run("git", ["fast-import", "--force", "--quiet"], { input: historyOf(release, place.root) });
  if (imported.status !== 0) throw new Error(imported.stderr);
  place.git("reset", "-q", "--hard");
  writeFiles(place.home, JSON.parse(textOf(release, "files.json").replaceAll("{{root}}", place.root)));
  return place;
}

/** Puts today's runtime under the release's hook entries, as a teammate's commit or a package upgrade does. */
export function swapRuntime(place) {
  for (const folder of ["project/.rulesmith", "project/.git/.rulesmith", ".config/rulesmith"])
    fs.cpSync(path.dirname(BIN), path.join(place.home, folder, "runtime"), { recursive: true });
}
