import { expect, test } from "vitest";
import { checkerFor, forgeProject } from "./support/forge.ts";

const example = (folder, word) => ({
  [`${folder}/input/in.txt`]: word,
  [`${folder}/expected/out.txt`]: word.toUpperCase(),
});
const WORDS = ["apple", "birch", "cedar", "daisy", "elder", "ferns"];

const SHOUTER = {
  criteria: (_, { spawnSync }) => ({
    checks: [{ id: "capitals", text: `${spawnSync("sh", ["-c", "cat forge-cases/*/expected/*"]).stdout}` }],
  }),
  execute: (_, { fs, spawnSync }) => {
    const isScripted = fs.existsSync("skill/scripts/shout.sh");
    spawnSync("sh", ["-c", `${isScripted ? "skill/scripts/shout.sh" : "cat"} < input/in.txt > out.txt`]);
    return { result: `${spawnSync("find", [".", "-name", "expected"]).stdout}` };
  },
  judge: (_, { fs }) => ({
    checks: [{ id: "capitals", ok: false, why: `It should be ${fs.readFileSync("expected/out.txt")}` }],
  }),
  revise: (_, { spawnSync }) => ({
    summary: `${spawnSync("sh", ["-c", "grep -r . forge-cases | sort; ls -d examples"]).stdout}`,
    assumptions: ["Do digits stay as they are?"],
    edits: [
      { op: "add", text: "Run:\n```sh\nskill/scripts/shout.sh $1 `FY<yyyy>`\n```", blocker: "capitals" },
      { op: "add", text: "Write `FY<yyyy>` nowhere." },
      { op: "add", text: "Run skill/scripts/missing.sh.", blocker: "capitals" },
      { op: "file", path: "scripts/shout.sh", text: "#!/bin/sh\ntr a-z A-Z\n", blocker: "capitals" },
      { op: "file", path: "scripts/../../out", text: "Out", blocker: "capitals" },
      { op: "file", path: "assets/answer.txt", text: "CEDAR", blocker: "capitals" },
    ],
  }),
};

test("learns a script from examples alone, seals a third, and delivers honestly", () => {
  const files = Object.assign({}, ...WORDS.slice(0, 5).map((word, index) => example(`examples/${index}`, word)));
  const place = forgeProject(SHOUTER, files);
  expect(place.start(["--examples", "examples", "--runs", "1"])).toMatchObject({ status: 0 });
  const { journal } = place.state();
  expect(journal.criteria[0].text).toBe("APPLECEDARDAISY");
  expect(Object.values(journal.runs).map(({ result }) => result)).toEqual(Array(16).fill(""));
  expect(journal.revisions[1].summary).toMatch(
    /0\/expected\/out.txt:APPLE.*0\/input.*0\/output\/out.txt:apple.*daisy$/,
  );
  expect(journal.revisions[1].summary).not.toMatch(/birch|elder|examples/i);
  expect(journal.revisions[1].refused.map(({ why }) => why).join()).toMatch(/plain path.*copies one.*missing.sh/);
  expect(place.steps().find(({ role }) => role === "revise").prompt).toContain("2: It should be CEDAR");
  // A run that is byte for byte the expected one needs no judge.
  expect(place.steps().filter(({ id }) => /^(r[1-3]|sealed-with)-judge/.test(id))).toEqual([]);

  expect(place.made("report.md")).toMatch(
    /Recommendation.*not proven: R2.*birch.*BIRCH.*Do digits stay.*Overview.*Write `FY<yyyy>` nowhere.*tr a-z A-Z/s,
  );
  expect(place.rulesmith(["forge", "status", "t"]).stdout).toContain("1 proven rule, 1 not proven, 1 file");
  expect(place.rulesmith(["forge", "skill", "t"]).status).toBe(0);
  expect(place.read(".claude/skills/t/scripts/shout.sh")).toContain("tr a-z");
  expect(place.read(".claude/skills/t/SKILL.md")).toContain(
    "Run:\n  ```sh\n  .claude/skills/t/scripts/shout.sh \\$1 `FY<yyyy>`\n  ```\n- **R2** _(not proven)_ Write",
  );

  place.write({ "memory/forge/t/scripts/shout.sh": "#!/bin/sh\nrev\n" });
  expect(place.rulesmith(["forge", "skill", "t"]).status).toBe(0);
  expect(place.read(".claude/skills/t/scripts/shout.sh")).toContain("rev");
  place.write({ ".claude/skills/t/scripts/shout.sh": "mine" });
  expect(place.rulesmith(["forge", "skill", "t"]).stderr).toMatch(/shout.sh was written or edited by hand/);
});

test("a file is rolled back with its round's rules", () => {
  const place = forgeProject({
    revise: ({ round }) => ({
      edits: [
        { op: "add", text: round === 1 ? "alpha, harm" : "Say alpha.", blocker: "alpha" },
        { op: "file", path: `assets/${round}.txt`, text: "A template", blocker: "alpha" },
      ],
    }),
  });
  expect(place.start(["--check", "node check.mjs", "--runs", "1"]).status).toBe(0);
  expect(place.steps().find(({ id }) => id === "r2-execute-1").files).toEqual(["assets/2.txt"]);
  expect([1, 2].map((round) => place.has(`memory/forge/t/assets/${round}.txt`))).toEqual([false, true]);
});

test("rules that help no sealed case are not recommended", () => {
  const check = 'word=$(cat input/*); grep -q $word out.txt || printf "not "; echo "ok 1 - $word"';
  const place = forgeProject({}, { "check.sh": check, "cases/a": "alpha", "sealed/b": "beta" });
  place.start(["--check", "sh check.sh", "--cases", "cases", "--holdout", "sealed", "--runs", "1"]);
  expect(place.made("report.md")).toContain("No. The sealed cases went no better");
});

test("a bad example is named before anything is spent", () => {
  const place = forgeProject(
    {},
    {
      "a/one/input/in.txt": "",
      "b/two/expected/out.txt": "",
      ...example("c/three", "x"),
      "c/three/expected/report.docx": "PK\u0003\u0004\u0000",
      ...example("good/four", "x"),
      "check.mjs": checkerFor("alpha"),
    },
  );
  for (const [args, message] of [
    [["--examples", "a"], /one, which has no expected\//],
    [["--examples", "b"], /two, which has no input\//],
    [["--examples", "a/one/input"], /which has no input\//],
    [["--examples", "good/four"], /is one example/],
    [["--examples", "c"], /three.*report.docx.*not UTF-8 text/],
    [["--examples", "good", "--holdout", "a"], /--holdout a holds one/],
  ])
    expect(place.start(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([place.has("memory"), place.steps()]).toEqual([false, []]);
});

test("the one question takes examples, and the options of start", () => {
  const clutter = { "past/Thumbs.db": "\0", "past/one/expected/~$report.md": "\0" };
  const place = forgeProject({}, { ...example("past/one", "x"), ...clutter });
  const input = "整理每周的销售报告. Examples are in past.";
  const { stdout } = place.rulesmith(["forge", "--agent", "host", "--json"], { input });
  const { name } = JSON.parse(stdout);
  expect(name).toMatch(/^zhengli-mei-?zhou-xiaoshou/);
  expect(place.state(name).settings).toMatchObject({ agent: "host", cases: [{ name: "one", isExample: true }] });
  expect(place.rulesmith(["forge", "stauts"])).toMatchObject({ status: 2 });
});
