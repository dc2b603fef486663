import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { isSkillName, nameFor } from "../intake/name.ts";
import { ENGLISH } from "../report/words/english.ts";
import { parseRuleList, ruleList, tidyRule } from "./rule-list.ts";
import { cronFor } from "./schedule.ts";
import { isUntouchedSkill, skillText } from "./text.ts";

test.each([
  ["weekly", "0 9 * * 1"],
  ["every Monday and Thursday at 7:30", "30 7 * * 1,4"],
  ["Monday to Friday, 6pm", "0 18 * * 1-5"],
  ["every 6 hours", "0 */6 * * *"],
  ["monthly on the 15th", "0 9 15 * *"],
  ["毎週金曜の午後5時半", "30 17 * * 5"],
  ["毎週月曜", "0 9 * * 1"],
  ["每天早上8点", "0 8 * * *"],
  ["每周一次", "0 9 * * 1"],
  ["每周三", "0 9 * * 3"],
  ["once a day", "0 9 * * *"],
  ["15 3 * * 0", "15 3 * * 0"],
  ["twice a day", "0 9,21 * * *"],
  ["twice a week", undefined],
  ["every other week", undefined],
  ["every 3 days", undefined],
  ["after each release", undefined],
])("%s is %s", (every, cron) => expect(cronFor(every)).toBe(cron));

test("any task gives a valid name and a skill that meets the specification", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("\n---\n", "<b>", ": ", "yes", "周报", "x\n".repeat(600)),
  );
  const property = fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
    const task = pieces.join("");
    const name = nameFor(task);
    const text = skillText(
      name,
      { settings: { task, success: task, allowTools: [], cases: [], holdout: [] }, journal: {} },
      [],
    );
    const fields = parse(text.split("---\n")[1]);
    expect([isSkillName(name), isUntouchedSkill(text), text.split("\n").length < 500]).toEqual([true, true, true]);
    expect(fields).toEqual({
      name,
      description: expect.stringMatching(/^[^<>]{1,1024}$/),
      metadata: expect.anything(),
    });
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test("rules.md reads back as the rules that it was written from", () => {
  const line = fc.constantFrom("Say it.", "```", "- an item", "# A title", "", "  indented", "1. first", "**bold**");
  const text = fc.array(line, { minLength: 1 }).map((lines) => tidyRule(lines.join("\n")));
  const property = fc.property(fc.array(fc.tuple(text.filter(Boolean), fc.boolean())), (given) => {
    const rules = given.map(([text, proven], index) => ({ id: `R${index + 1}`, text, proven }));
    expect(parseRuleList(`# Rules\n\n${ruleList(rules, ENGLISH)}\n`, ENGLISH)).toEqual(
      rules.map(({ id, text }) => ({ id, text })),
    );
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
