import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient } from "./support/run.ts";

test.each(["claude", "codex", "gemini"])("replay and learn read the sessions that %s wrote", async (name) => {
  const { shell, write } = CLIENTS[name];
  const place = scratch();
  const calls = [
    shell("git push origin main"),
    shell("ls no-such-file"),
    write(path.join(place.project, "a.txt"), "a\n"),
  ];
  for (const prompt of ["Tidy up.", "Tidy up again.", "Räum auf."]) await runClient(name, place, calls, { prompt });
  const json = (...args) => JSON.parse(place.rulesmith(args).stdout);

  expect(json("replay", "--json")).toMatchObject({ calls: 9, skippedLines: 0, verdicts: { deny: 3 } });
  expect(json("learn", "--no-model", "--json").proposals).toMatchObject([
    { exception: { like: "git push origin main" } },
  ]);
  place.rulesmith(["learn", "--agent", "host"]);
  const excerpts = json("learn", "next")
    .prompt.match(/^\{"id":"E.*/gm)
    .map((line) => JSON.parse(line));
  expect(excerpts.map(({ typed, failure }) => typed ?? failure)).toEqual([
    "Tidy up.",
    { error: expect.stringContaining("no-such-file"), sessions: 3 },
    "Tidy up again.",
    "Räum auf.",
  ]);
});
