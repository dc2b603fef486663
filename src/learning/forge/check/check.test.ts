import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/scratch.ts";
import { checkerFiles } from "./files.ts";
import { readChecks } from "./tap.ts";

const read = (stdout, status) => readChecks({ stdout, stderr: "", status }).map(({ id, ok, why }) => [id, ok || why]);

test.each([
  [
    "\uFEFFok 1 - a\r\n\r\nnot ok 2 - 日付 # why # not\r\n",
    0,
    [
      ["a", true],
      ["日付", "why # not"],
    ],
  ],
  ["not ok 1 a b\n# first\n  ---\n  error: second\n  ...\n1..1\n# fail 1", 1, [["a b", "first error: second"]]],
  [
    "ok 1 - a\nnot ok 2 - a # twice\nok 3 - a\nnot ok 4",
    1,
    [
      ["a", "twice"],
      ["check-4", ""],
    ],
  ],
  [
    "ok 1 - a\n",
    3,
    [
      ["a", true],
      ["exit-status", expect.stringContaining("status 3")],
    ],
  ],
  ["ok  \texample.org/pkg\nokay\n", 1, [["exit-status", "ok example.org/pkg okay"]]],
  ["not ok 1 - a # 10%\r20%\r\n# why\r\n", 0, [["a", "10% 20% why"]]],
  ["", 0, [["exit-status", true]]],
])("reads %j with status %i", (stdout, status, checks) => expect(read(stdout, status)).toEqual(checks));

test("checks past the limit count as one, and later failures keep a short reason", () => {
  const lines = Array.from({ length: 700 }, (_, index) => `not ok 1 - c${index} # ${"x".repeat(2000)}`);
  const checks = read(lines.join("\n"), 1);
  expect([checks.length, checks[0][1].length, checks[499][1].length]).toEqual([501, 1200, 200]);
  expect(checks[500]).toEqual(["checks-after-500", expect.stringMatching(/^200 failed. c500: x/)]);
  expect(read(lines.join("\n").replaceAll("not ", ""), 0)[500]).toEqual(["checks-after-500", true]);
});

const { project } = scratch({
  "package.json": { scripts: { grade: "node tools/mark.js" } },
  ...Object.fromEntries(
    ["check.sh", "my check.py", "tools/mark.js", "evals/a/run.js", "app.js", "expected.txt"].map((name) => [name, ""]),
  ),
});

test.each([
  ["./check.sh", ["check.sh"]],
  ["X=1 timeout 5 python3 -u 'my check.py' app.js", ["my check.py"]],
  ["npm run --silent grade", ["tools/mark.js"]],
  ["sh -c 'node tools/mark.js'", ["tools/mark.js"]],
  ["bash -e tools/mark.js", ["tools/mark.js"]],
  ["node tools/mark.js -p", ["tools/mark.js"]],
  ["cd tools && node mark.js", ["tools/mark.js"]],
  ["nice -n 5 node --import tsx tools/mark.js", ["tools/mark.js"]],
  ["T=tools; (cd $T; python3 ../app.js < ../expected.txt)", ["expected.txt"]],
  ["node -p tools/mark.js", []],
  ["node evals/a/run.js", ["evals"]],
  ["node app.js | diff - expected.txt", ["expected.txt"]],
  ["grep -q Project README.md", []],
])("`%s` hides %j, and never the work under test", (check, files) => {
  expect(checkerFiles(check, "Fix app.js", project)).toEqual(files);
});
