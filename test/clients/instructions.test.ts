import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { FILES, FORMS, FORMS_PROJECT, formPath } from "../support/rule-forms.ts";
import { scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient } from "./support/run.ts";

const reading = (place, file) => runClient("claude", place, [CLIENTS.claude.read(path.join(place.project, file))]);

test("reading a matching file turns `instructions loaded` from 1 to 0", async () => {
  const place = scratch({
    "CLAUDE.md": "Be brief.\n",
    ".claude/rules/api.md": "---\npaths: src/api/**\n---\nValidate input.\n",
    "src/api/a.ts": "export {};\n",
  });
  const status = (command) => place.rulesmith(["instructions", command]).status;
  // The client does not wait for this hook, so the model holds the session open until it has run.
  const readUntil = (file, expected) => {
    const steps = [CLIENTS.claude.read(path.join(place.project, file))];
    return runClient("claude", place, async () => {
      for (let tries = 0; steps.length === 0 && tries < 60 && status("loaded") !== expected; tries++) await sleep(500);
      return steps.shift();
    });
  };
  expect([status("lint"), status("loaded")]).toEqual([1, 2]);
  place.rulesmith(["init"]);
  await readUntil("README.md", 1);
  expect([status("lint"), status("loaded")]).toEqual([0, 1]);
  const { modelSaw } = await readUntil("src/api/a.ts", 0);
  expect([modelSaw("Validate input."), status("loaded")]).toEqual([true, 0]);
});

test("each way to write `paths:` loads as lint believes", async () => {
  const marked = FORMS.map(([text], index) => [formPath(index), text.replace("Some text.", `Rule ${index}.`)]);
  const place = scratch({ ...FORMS_PROJECT, ...Object.fromEntries(marked) });
  const seen = FORMS.map(() => "");
  for (const [key, file] of Object.entries(FILES)) {
    const { modelSaw, requests } = await reading(place, file);
    const first = requests.find(({ tools }) => tools.length > 0);
    for (const index of FORMS.keys()) {
      if (first.raw.includes(`Rule ${index}.`)) seen[index] = "always";
      else if (modelSaw(`Rule ${index}.`)) seen[index] += key;
    }
  }
  expect(FORMS.map(([text], index) => [text, seen[index]])).toEqual(FORMS);
});

const scoped = "---\npaths: lib/**\n---\n";
const imported = ["comma", "stop", "bracket", "anchor", "code", "comment", "scoped", "late", "a b"];

test.each([
  {
    "CLAUDE.md":
      "@1.md @comma.md, @stop.md. (@bracket.md) @anchor.md#a `@code.md` @scoped.md @a\\ b.md @x.json\n\n<!-- @comment.md -->",
    ".claude/CLAUDE.md": "",
    "CLAUDE.local.md": "",
    "AGENTS.md": "",
    "x.json": "",
    "web/CLAUDE.md": "",
    ".claude/rules/deep/all.md": "",
    ".claude/rules/other.txt": "",
    ".claude/rules/scoped.md": `${scoped}@../../late.md`,
    ...Object.fromEntries(imported.map((name) => [`${name}.md`, name === "scoped" ? scoped : ""])),
    ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md`])),
  },
  { "AGENTS.md": "@a.md", "a.md": "" },
  { "AGENTS.md": "", "CLAUDE.local.md": "" },
  { "AGENTS.md": "", ".claude/CLAUDE.md": "" },
  { ".claude/rules/a.md": "", ".claude/rules/skipped.md": "" },
])("lint counts the files that the model is sent at start-up (%#)", async (files) => {
  const names = Object.keys(files);
  const place = scratch({
    ...Object.fromEntries(names.map((name, index) => [name, `${files[name]}\n\nFile ${index}.\n`])),
    ".claude/settings.json": { claudeMdExcludes: ["**/skipped.md"] },
  });
  const { modelSaw } = await runClient("claude", place, []);
  const { startup } = JSON.parse(place.rulesmith(["instructions", "lint", "--json"]).stdout);
  expect(startup.files.map((file) => file.path).sort()).toEqual(
    names.filter((_, at) => modelSaw(`File ${at}.`)).sort(),
  );
});
