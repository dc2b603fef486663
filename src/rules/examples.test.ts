import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { judgeExample, stopsAndPasses } from "../engine/examples.ts";
import { BUILT_IN_RULES, PACKS } from "../features/packs.ts";
import { loadProject } from "../features/project.ts";

// On `feature`, with an ignored .env, one changed file and one untracked file.
const place = scratch({
  ".gitignore": ".env\nnode_modules\n",
  ".env": "PORT=3000\nTOKEN=placeholder\n",
  ".env.example": "TOKEN=\n",
  ".clasp.json": "{}\n",
  ".claspignore": "test/**\n",
  ".rulesmith/policy.yaml": "version: 1\nenable: [apps-script]\n",
  "src/app.ts": "export const answer = 1;\n",
});
place.git("push", "-qu", "origin", "feature");
place.write({ "src/app.ts": "export const answer = 2;\n", "notes.txt": "not committed\n" });

const project = loadProject(place.project, { env: place.env });

const GROUPS = { deny: "denies", ask: "asks", warn: "warns" };

/** The group of examples that a rule's real answer belongs in. */
function groupOf(example, id) {
  const { findings, saves } = judgeExample(example, project);
  expect(findings.filter(({ rule }) => rule.startsWith("guard/"))).toEqual([]);
  const finding = findings.find(({ rule }) => rule === id);
  return finding ? GROUPS[finding.verdict] : saves.some(({ rule }) => rule === id) ? "saves" : "passes";
}

test("rule ids are distinct, and start with their pack's name", () => {
  const ids = PACKS.flatMap(({ name, rules }) =>
    rules.map(({ id }) => id).filter((id) => new RegExp(`^${name}/[a-z-]+$`).test(id)),
  );
  expect(new Set(ids).size).toBe(BUILT_IN_RULES.length);
});

describe.each(BUILT_IN_RULES)("$id", ({ id, examples }) => {
  test("has examples that it stops and that it passes", () => {
    const { stops, passes } = stopsAndPasses(examples);
    expect(Math.min(stops.length, passes.length)).toBeGreaterThan(0);
  });
  const cases = Object.entries(examples).flatMap(([group, list]) => list.map((example) => [group, example]));
  test.each(cases)("%s %j", (group, example) => {
    expect(groupOf(example, id)).toBe(group);
  });
});
