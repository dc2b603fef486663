import { expect, test } from "vitest";
import { FILES, FORMS, FORMS_PROJECT, formPath } from "../../../../test/support/rule-forms.ts";
import { scratch } from "../../../../test/support/scratch.ts";
import { openWorkspace } from "../../../workspace/open.ts";
import { expandBraces } from "./globs.ts";
import { ruleFiles } from "./rule-files.ts";

const { project, env } = scratch(FORMS_PROJECT);
const rules = ruleFiles(openWorkspace(project, { env }), []);

test.each(FORMS.map((form, index) => [...form, index]))("%j loads for %j", (_, loads, index) => {
  const { scoped, covers } = rules.find((rule) => rule.path === formPath(index));
  const covered = Object.keys(FILES).filter((key) => covers(FILES[key]));
  expect(scoped ? covered.join("") : "always").toBe(loads);
});

test("braces that would expand without end are left alone", () => {
  for (const glob of ["{a,b}".repeat(40), "{a,a}".repeat(40)]) expect(expandBraces(glob)).toEqual([glob]);
});
