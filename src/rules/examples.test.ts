import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { decide } from "../guard/decide.ts";
import { loadProject } from "../project/open.ts";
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

function actionOf(example) {
  if (typeof example === "string" || "command" in example) {
    return { kind: "run", command: example.command ?? example, cwd: place.project };
  }
  if ("read" in example) return { kind: "read", path: path.resolve(place.project, example.read) };
  const { write, before = "", after = "" } = example;
  return { kind: "change", path: path.resolve(place.project, write), edit: { kind: "done", before, after } };
}

async function rulesThatObject(example) {
  const { policy, repo } = await loadProject(place.project, { env: place.env, branch: example.branch });
  expect(policy.problem).toBeUndefined();
  const { findings, saves } = decide(actionOf(example), policy, repo);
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
  test.each(examples.stops)("stops %j", async (example) => {
    expect(await rulesThatObject(example)).toContain(id);
  });
  test.each(examples.passes)("passes %j", async (example) => {
    const rules = await rulesThatObject(example);
    expect(rules.filter((rule) => rule === id || rule.startsWith("guard/"))).toEqual([]);
  });
});
