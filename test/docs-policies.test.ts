import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { testUserRules } from "../src/engine/examples.ts";
import { openProject } from "../src/features/project.ts";
import { copyFile, formatCopy } from "../src/policy/shared-copy.ts";
import { scratch } from "./support/scratch.ts";

const ROOT = path.resolve(import.meta.dirname, "..");
const pages = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((name) => `docs/${name}`)];
/** The docs' other YAML: workflows and frontmatter. */
const NOT_A_POLICY = /^(?:---|- |(?:on|jobs|steps|paths):)/m;

const blocks = pages
  .filter((page) => page.endsWith(".md") && fs.existsSync(path.join(ROOT, page)))
  .flatMap((page) => {
    const text = fs.readFileSync(path.join(ROOT, page), "utf8");
    return [...text.matchAll(/^```ya?ml\n(.*?)^```/gms)].map(({ 1: policy, index }) => ({
      at: `${page}:${text.slice(0, index).split("\n").length}`,
      policy,
    }));
  })
  .filter(({ policy }) => !NOT_A_POLICY.test(policy));
const place = scratch();

test("the docs show policies", () => expect(blocks.length).toBeGreaterThan(3));

test.each(blocks)("the policy at $at is valid, and its examples hold", async ({ policy }) => {
  place.write({ ".rulesmith/policy.yaml": policy });
  // The docs name packs that do not exist, so an empty copy stands in for each.
  for (const source of [parse(policy).extends ?? []].flat())
    place.write({ [copyFile(".rulesmith/packs", source)]: formatCopy({ source, body: "version: 1\n" }) });
  const project = openProject(place.project, { env: place.env });
  expect(testUserRules(project.policy.rules, project).filter(({ ok }) => !ok)).toEqual([]);
});
