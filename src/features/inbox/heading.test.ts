import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../policy/settings.ts";
import { cut, promptHeading } from "./heading.ts";
import { dateInName } from "./newest.ts";

test.each([
  ["# Fix login\n\n## Later", "Fix login"],
  ["\uFEFF\r\n\r\n## Fix login ##\r\nText", "Fix login"],
  ["# Handover: Fix login", "Fix login"],
  ["# HANDOFF — task: Fix login", "Fix login"],
  ["# Hand-over - Fix: login", "Fix: login"],
  ["# [Task] Fix login", "Fix login"],
  ["# 引き継ぎ：ログインの修正", "ログインの修正"],
  ["#\u3000【依頼】ログインの修正", "ログインの修正"],
  ["#\u00A0Task:\u00A0Fix login", "Fix login"],
  ["# Task runner: fix it", "Task runner: fix it"],
  ["# Prompt-injection notes", "Prompt-injection notes"],
  ["# Handover:", "Handover:"],
  ["# Port to C#", "Port to C#"],
  ["---\n# a comment\nto: sub\n---\n# Fix login", "Fix login"],
  ["```sh\n# a comment\n```\n<!--\n# hidden\n-->\n# Fix login", "Fix login"],
  ["Intro\n\nFix login\n=====\n", "Fix login"],
  ["\nFix login, please.\nMore", "Fix login, please."],
  ["# Fix\u001b[2J login", "Fix [2J login"],
  ["", ""],
])("the heading of %j is %j", (markdown, heading) => {
  expect(promptHeading(markdown, DEFAULT_SETTINGS.inbox.prefixes)).toBe(heading);
});

test.each(["a", "あ", "𠮷", "👨‍👩‍👧", "🇯🇵", "e\u0301", "か\u3099", "葛\u{E0100}"])(
  "a cut never splits %s",
  (character) => {
    expect(cut(`ab${character.repeat(5)}`, 3)).toBe(`ab${character}`);
    expect(cut(character.repeat(3), 3)).toBe(character.repeat(3));
  },
);

test.each([
  ["2031-04-09_x.md", "2031-04-09T00:00:00"],
  ["handover_20310409.md", "2031-04-09T00:00:00"],
  ["x_2031_04_09_1530.md", "2031-04-09T15:30:00"],
  ["20310409T153012-x.md", "2031-04-09T15:30:12"],
  ["2031-04-09_2_x.md", "2031-04-09T00:00:00"],
  ["2031-13-09.md", undefined],
  ["ticket-920310409.md", undefined],
])("the date in %s is %s", (name, date) => {
  expect(dateInName(name)).toBe(date && Date.parse(`${date}Z`));
});
