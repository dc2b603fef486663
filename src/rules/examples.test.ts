import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { judgeExample } from "../engine/examples.ts";
import { loadProject } from "../features/project.ts";
import { BUILT_IN_RULES } from "./index.ts";

// On `feature`, with an ignored .env, one changed file and one untracked file.
const place = scratch({
  ".gitignore": ".env\nnode_modules\n",
  ".env": "TOKEN=placeholder\n",
  ".env.example": "TOKEN=\n",
  ".clasp.json": "{}\n",
  ".claspignore": "test/**\n",
  ".rulesmith/policy.yaml": "version: 1\nenable: [apps-script]\n",
  "src/app.ts": "export const answer = 1;\n",
});
place.git("push", "-qu", "origin", "feature");
place.write({ "src/app.ts": "export const answer = 2;\n", "notes.txt": "not committed\n" });

const context = await loadProject(place.project, { env: place.env });

function rulesThatObject(example) {
  const { findings, saves } = judgeExample(example, context);
  return [...findings, ...saves].map(({ rule }) => rule);
}

test("rule ids are distinct, and of the form pack/name", () => {
  const ids = BUILT_IN_RULES.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z-]+\/[a-z-]+$/.test(id))).toEqual([]);
});

describe.each(BUILT_IN_RULES)("$id", ({ id, examples }) => {
  test("has examples of both kinds", () => {
    expect(Math.min(examples.stops.length, examples.passes.length)).toBeGreaterThan(0);
  });
  test.each(examples.stops)("stops %j", (example) => {
    expect(rulesThatObject(example)).toContain(id);
  });
  test.each(examples.passes)("passes %j", (example) => {
    const rules = rulesThatObject(example);
    expect(rules.filter((rule) => rule === id || rule.startsWith("guard/"))).toEqual([]);
  });
});
