import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { actionsIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { newMatch } from "../../analysis/new-match.ts";

const POLICY = String.raw`
rules:
  - { id: pnpm, message: Use pnpm., command: { program: npm, subcommand: [install, i, add], except: { args: pnpm } } }
  - { id: down, message: m, verdict: ask, command: { program: docker, subcommand: compose down } }
  - { id: all, message: m, command: { program: git, subcommand: commit, flags: --all } }
  - { id: wipe, message: m, command: { program: [rm, acme], flags: ["-rf", "--wipe --now"], args: data } }
  - { id: stage, message: m, command: { program: acme, subcommand: ship, flags: "--stage=live*" } }
  - { id: pip, message: m, verdict: warn, command: { program: "pip*", subcommand: install } }
  - { id: script, message: m, command: { program: [./scripts/reset.sh, Rscript] } }
  - { id: generated, message: m, path: { files: src/generated/**, except: "**/*.md" } }
  - { id: snapshots, message: m, path: { files: "**/*.snap", access: delete } }
  - { id: customers, message: m, path: { files: customers/**, access: read } }
  - { id: moment, message: Use date-fns., edit: { files: ["src/**/*.ts", "*.ipynb"], except: src/legacy/**, pattern: 'moment\(' } }
  - { id: slow, message: m, edit: { files: "*.slow", pattern: '(a+)+$' } }
`;
const NOTEBOOK = { cells: [{ id: "c1", source: ["x = 1\n", "moment()"], outputs: [{ text: "moment()" }] }] };
const place = scratch({
  ".rulesmith/policy.yaml": POLICY,
  "src/generated/api.ts": "",
  "src/old.ts": "one();\nmoment(1);\ntwo();\nmoment(1);\n",
  "src/crlf.ts": "one();\r\ntwo();\r\n",
  "web/a/x.snap": "",
  "build/out.js": "",
  "customers/list.csv": "",
  "n.ipynb": NOTEBOOK,
});
fs.symlinkSync("src/generated", path.join(place.project, "link"));
place.git("worktree", "add", "-q", "trees/one");
const { run, read, write, edit, change } = actionsIn(place);
const said = ({ verdict, findings }) => [verdict, ...new Set(findings.map(({ rule }) => rule))].join(" ");

test.each([
  ["cd web && sudo npm --prefix api install", "deny pnpm"],
  ["bash -c 'timeout 5 /usr/bin/npm i x'", "deny pnpm"],
  ["npm --unheard-of value install", "deny pnpm"],
  ["npm --unheard-of install", "deny pnpm"],
  ["npm $(cat verb) x", "ask pnpm"],
  ["npm run install", "pass"],
  ["npm --unheard-of run install", "pass"],
  ["npm -s test install", "pass"],
  ["npm run $(cat name)", "pass"],
  ["npm install --help", "pass"],
  ["npm i -g pnpm", "pass"],
  ["echo npm install; git commit -m 'npm i'", "pass"],
  ["docker compose -f x.yml down", "ask down"],
  ["docker --context a compose --profile b -p c down", "ask down"],
  ["docker compose -f x.yml logs down", "pass"],
  ["git -C web commit -am x", "deny all"],
  ["git commit -m -a", "pass"],
  ["rm -f --recursive ./data/", "deny wipe"],
  ["cd web && rm -R ../data --force", "deny wipe"],
  ["acme -fr data", "deny wipe"],
  ["acme --now data --wipe", "deny wipe"],
  ["acme --wipe data; rm -r data; rm -rf build", "pass"],
  ["acme --stage live-eu ship", "deny stage"],
  ["acme ship --stage=live", "deny stage"],
  ["acme ship --stage test live", "pass"],
  ["pip3 install x", "warn pip"],
  ["Rscript a.R", "deny script"],
  ["scripts/reset.sh", "deny script"],
  ["bash scripts/reset.sh", "deny script"],
  ["python3 -m pip install x", "warn pip"],
  ["bash -n scripts/reset.sh; cat scripts/reset.sh", "pass"],
  ["echo x > src/generated/new.ts", "deny generated"],
  ["cd src && sed -i s/a/b/ gen*/*.ts", "deny generated"],
  ["cp README.md link/api.ts", "deny generated"],
  ["mv src old", "deny generated"],
  ["find . -name 'api.*' -delete", "deny generated"],
  ["find . -name '*.pyc' -delete", "pass"],
  ["cp src/generated/api.ts build/; echo x > src/generated/notes.md; cp -r build/. src", "pass"],
  ["rm -r web", "deny snapshots"],
  ["echo x > web/a/x.snap", "pass"],
  ["head customers/list.csv", "deny customers"],
  ["grep -r x .; ls customers", "pass"],
  ["echo 'moment()' >> src/old.ts", "deny moment"],
  ["tee src/new.ts <<'END'\nmoment()\nEND", "deny moment"],
  ["echo 'moment()' > src/old.ts", "pass"],
])("%j is %s", async (command, expected) => {
  expect(said(await run(command))).toBe(expected);
});

test("path rules bind the file tools, in a linked worktree too", async () => {
  expect(said(await write("src/generated/api.ts", "x"))).toBe("deny generated");
  expect(said(await write("trees/one/src/generated/api.ts", "x"))).toBe("deny generated");
  expect(said(await read("customers/list.csv"))).toBe("deny customers");
  expect(said(await read("src/generated/api.ts"))).toBe("pass");
});

describe("an edit rule", () => {
  const lineOf = async (decision) => (await decision).findings[0]?.line;

  test("names the line that is new, among old ones just like it", async () => {
    const { findings } = await edit("src/old.ts", "one();", "moment(1);\none();");
    expect(findings).toMatchObject([{ line: 1, reason: "src/old.ts:1 adds `moment(`", instead: "Use date-fns." }]);
    expect(await lineOf(write("src/old.ts", "moment(1);\nmoment(1);\nmoment(2);\n"))).toBe(3);
  });

  test("lets old violations be kept, moved and changed", async () => {
    expect(said(await edit("src/old.ts", "moment(1)", "moment(2)", true))).toBe("pass");
    expect(said(await write("src/old.ts", "moment(1); moment(1);"))).toBe("pass");
  });

  test("sees a match that the edit only completes", async () => {
    expect(await lineOf(edit("src/old.ts", "two", "moment"))).toBe(3);
  });

  test("sees an edit that the client would place loosely", async () => {
    expect(await lineOf(edit("src/crlf.ts", "one();\ntwo();", "one();\nmoment();"))).toBe(2);
    expect(said(await edit("src/old.ts", "  one( );", "moment()"))).toBe("deny moment");
  });

  test("keeps to its files", async () => {
    for (const file of ["src/legacy/a.ts", "src/a.js", "../src/a.ts"])
      expect(said(await write(file, "moment()"))).toBe("pass");
  });

  test("reads a notebook's cells, and not its outputs", async () => {
    const cell = (mode, source, cellId = "c1") => change("n.ipynb", { kind: "cell", cellId, mode, source });
    expect(said(await cell("replace", "moment(2)"))).toBe("pass");
    expect(said(await cell("replace", "moment(2)", "cell-0"))).toBe("pass");
    expect(await lineOf(cell("insert", "\nmoment(2)"))).toBe(2);
    expect(said(await write("n.ipynb", JSON.stringify({ cells: [{ source: "moment(); moment()" }] })))).toBe(
      "deny moment",
    );
  });

  test("is cut off and named when it runs away", async () => {
    const { findings } = await write("a.slow", `${"a".repeat(60)}!`);
    expect(findings).toMatchObject([
      { verdict: "deny", rule: "slow", reason: expect.stringContaining("`(a+)+$` took too long") },
    ]);
  });

  test("blames a line that holds a match exactly when the count rises", () => {
    const text = fc.array(fc.constantFrom("bad", "bad bad", "good", "", "b", "ad")).map((lines) => lines.join("\n"));
    const count = (each) => each.split("bad").length;
    const holds = fc.property(text, text, (before, after) => {
      const match = newMatch({ path: "", before, after }, /bad/g);
      expect(match !== undefined).toBe(count(after) > count(before));
      if (match) expect(after.split("\n")[match.line - 1]).toContain("bad");
    });
    fc.assert(holds, { seed: 4, numRuns: 300 });
  });
});
