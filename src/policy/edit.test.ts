import { expect, test } from "vitest";
import { parse } from "yaml";
import { addEntries } from "./edit.ts";

const ENTRY = { rule: "a", reason: "it's: #1\n日本語", flags: ["-f"] };
const isSubsequence = (lines, within) =>
  within.reduce((at, line) => at + Number(line === lines[at]), 0) === lines.length;

test.each([
  "# only a comment\n",
  "version: 1    # aligned\nrules: [ ]\n# the end",
  "exceptions:\n  # first\n  - { rule: b }   # why\n\n# about disable\ndisable:   [data]\n",
  "exceptions:\n- rule: b\n  reason: >\n    folded\n    text\ndisable: [data]\n",
  "exceptions:\n    -   rule: b",
  "exceptions: # none yet\nversion: 1\n",
  "exceptions:\n\nversion: 1\n",
  "\uFEFFversion: 1\r\n# é\r\nexceptions:\r\n  - rule: b\r\n",
])("only adds lines to %j", (text) => {
  const edited = addEntries(text, "exceptions", [ENTRY]);
  const data = parse(text) ?? {};
  expect(parse(edited)).toEqual({ ...data, exceptions: [...(data.exceptions ?? []), ENTRY] });
  expect(isSubsequence(text.split("\n"), edited.split("\n"))).toBe(true);
  expect(/(?<!\r)\n/.test(edited)).toBe(!text.includes("\r"));
});

test.each(["exceptions: [] # kept\n", "exceptions: [{ rule: b }] # kept\n", "# kept\n{ version: 1 }\n"])(
  "keeps the comments of %j",
  (text) => {
    const edited = addEntries(text, "exceptions", [ENTRY]);
    expect(parse(edited).exceptions.at(-1)).toEqual(ENTRY);
    expect(edited).toContain("# kept");
  },
);
