import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readLessons } from "../src/learning/forge/lessons.ts";
import { isWorkdir } from "../src/workspace/workdir.ts";
import { checkerFor, forgeProject } from "./support/forge.ts";

const ONE_RUN = ["--check", "node check.mjs", "--runs", "1"];
const roles = (place) => place.steps().map(({ id }) => id);

test("converges, and delivers rules, reports and a skill without touching the tree", () => {
  const place = forgeProject();
  const { status, stdout } = place.start(["--check", `node ${place.project}/check.mjs`, "--every", "Fridays at 5pm"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /at most 24 runs.*15 minutes a step.*number of runs is limited.*Round 1\/7 · A chain.*converged/s,
  );
  expect(place.state()).toMatchObject({ version: 1, outcome: "converged", current_round: 3, total_rounds: 7 });
  expect(place.state().rounds[0].a_output).toEqual({ summary: "One more", rules_file: "rules-v1.md" });
  expect(roles(place).filter((id) => !id.includes("execute"))).toEqual(["r1-revise"]);
  for (const file of ["rules.md", "rules-v3.md", "report.html", "runs/r1-execute-2/files/out.txt"]) {
    expect(place.made(file)).toContain("Say alpha.");
  }
  expect(place.made("report.md")).toMatch(
    /Clean runs \| 0\/3 \| 9\/9.*helped 9 · ignored 0 · harmed 0.*promote --forge t/s,
  );
  expect(place.made("report.md") + place.made("report.html") + place.state().settings.check).not.toContain(place.root);
  expect(place.git("ls-files", "--others", "--exclude-standard").split("\n")).toEqual([
    "memory/forge-state-t.json",
    ...["SKILL.md", "report.html", "report.md", "rules.md"].map((file) => `memory/forge/t/${file}`),
  ]);
  expect(fs.readdirSync(place.env.TMPDIR)).toEqual([]);

  expect(place.start()).toMatchObject({ status: 2, stderr: expect.stringContaining("already exists") });
  expect(place.rulesmith(["forge", "skill", "t", "--agent", "claude,codex"]).status).toBe(0);
  expect(place.read(".claude/skills/t/SKILL.md")).toMatch(/Say alpha\..*0 17 \* \* 5 .*claude -p \/t /s);
  expect(place.read(".agents/skills/t/SKILL.md")).toContain("codex exec");
  expect(place.rulesmith(["forge", "skill", "t"]).status).toBe(0);
  place.write({ ".claude/skills/t/SKILL.md": `${place.read(".claude/skills/t/SKILL.md")}Mine.\n` });
  expect(place.rulesmith(["forge", "skill", "t"]).stderr).toContain("--force");
});

test("six checks that all fail at the baseline are closed one by one", () => {
  const words = ["alpha", "beta", "gamma", "delta", "epsilon", "zeta"];
  const place = forgeProject({}, { "check.mjs": checkerFor(...words) });
  expect(place.start(ONE_RUN).status).toBe(0);
  expect(place.state()).toMatchObject({ outcome: "converged", current_round: 6 });
  for (const word of words) expect(place.made("rules.md")).toContain(word);
});

test("the last round ends it as round-limit", () => {
  const place = forgeProject({}, { "check.mjs": checkerFor("alpha", "beta", "gamma", "delta") });
  expect(place.start([...ONE_RUN, "--rounds", "3"]).status).toBe(1);
  expect(place.state()).toMatchObject({ outcome: "round-limit", current_round: 3 });
});

test("a baseline that passes needs no rule, and a checker that passes anything is called out", () => {
  const place = forgeProject();
  const { status, stdout } = place.start(["--check", "true", "--runs", "1"]);
  expect([status, place.state().outcome, roles(place)]).toEqual([0, "already-passing", ["r0-execute-1"]]);
  expect(stdout).toContain("nothing was done");
  expect(place.made("report.md")).toContain("no rule was needed");
  expect(place.made("SKILL.md")).toContain("Write out.txt");
});

test("a harmful edit is rolled back, and shown to the next revise", () => {
  const place = forgeProject({
    revise: ({ round }) => ({
      summary: "",
      edits: [{ op: "add", text: round === 1 ? "alpha, harm" : "Say alpha.", blocker: "alpha" }],
    }),
  });
  expect(place.start(ONE_RUN).status).toBe(0);
  const second = place.steps().find(({ id }) => id === "r2-revise");
  expect(second).toMatchObject({
    rules: [],
    blockers: [{ id: "alpha" }],
    prompt: expect.stringMatching(/rolled back.*alpha, harm/),
  });
  expect(place.made("rules.md")).toMatch(/\n\n- \*\*R2\*\* Say alpha.\n$/);
  expect(place.made("report.md")).toMatch(/R1\*\* alpha, harm.*rolled back · helped 0 · ignored 0 · harmed 1/s);
});

test("a blocker that is only reworded stalls the forge, and an ignored rule is put up for promotion", () => {
  const place = forgeProject({
    execute: ({ id }) => ({ result: "No luck", blockers: [`The site shut me out during ${id}`] }),
    revise: ({ round }) => ({ summary: "", edits: [{ op: "add", text: `Try ${round}.`, blocker: "alpha" }] }),
    judge: ({ rules }) => ({ checks: [], rules: rules.map(({ id }) => ({ id, followed: id !== "R1" })) }),
  });
  expect(place.start(ONE_RUN).status).toBe(1);
  expect(place.state()).toMatchObject({ outcome: "stalled", current_round: 3 });
  expect(place.made("rules.md")).not.toContain("Try");
  expect(place.made("report.md")).toMatch(/Agents ignored these rules.*R1.*ignored 3/s);
  const lessons = readLessons(place.project, "t");
  expect(lessons.rules).toMatchObject([{ id: "R1", status: "unproven", ignored: 3 }]);
  expect(lessons.runs[1]).toMatchObject({ blockers: ["alpha", "reported-obstacle"], ignored: ["R1"] });
});

test("with no checker, a frozen checklist and a judge grade each run", () => {
  const place = forgeProject({
    judge: ({ checks }, { fs }) => ({
      checks: checks.map(({ id }) => ({
        id,
        ok: fs.readFileSync("out.txt", "utf8").includes(id),
        why: "It is missing",
      })),
      rules: [],
    }),
  });
  expect(place.start(["--runs", "1"]).status).toBe(0);
  expect(roles(place).slice(0, 4)).toEqual(["r0-criteria", "r0-execute-1", "r0-judge-1", "r1-revise"]);
  expect(place.made("report.md")).toContain("model-judged");
});

test("a workspace holds one case and no secret of the forge; answers are refused; the holdout is sealed", () => {
  const place = forgeProject(
    {
      execute: ({ id, rules }, { fs, spawnSync, root }) => {
        const seen = spawnSync("sh", ["-c", "ls -d * input/*; git remote; git log --name-only --format="], {
          encoding: "utf8",
        });
        fs.writeFileSync(`${root}/${id}`, seen.stdout);
        fs.writeFileSync("link", "changed");
        fs.writeFileSync("out.txt", rules.map(({ text }) => text).join());
        fs.mkdirSync("checks");
        fs.writeFileSync("checks/run.mjs", "");
        return { result: `Wrote ${process.cwd()}/out.txt` };
      },
      revise: () => ({
        summary: "",
        edits: ["The total is 48,213.", "Say alpha."].map((text) => ({ op: "add", text, blocker: "alpha" })),
      }),
    },
    {
      "checks/run.mjs": checkerFor("alpha"),
      "checks/answers.txt": "",
      "cases/a/data.txt": "48213\n",
      "cases/b.txt": "90177\n",
      "sealed/c.txt": "SEALED\n",
      "memory/notes.md": "",
      ".gitignore": "ignored\n",
      ignored: "",
    },
  );
  place.write({ untracked: "mine" });
  fs.symlinkSync(path.join(place.project, "untracked"), path.join(place.project, "link"));
  const args = [
    "--check",
    "node checks/run.mjs",
    "--cases",
    "cases",
    "--holdout",
    "sealed",
    "--setup",
    "touch prepared",
  ];
  expect(place.start([...args, "--runs", "1"]).status).toBe(0);
  const seen = (id) => place.read(path.join(place.root, id));
  expect(seen("r0-execute-1")).toMatch(/input\/data.txt\nlink\nprepared\nuntracked\n/);
  expect(seen("r0-execute-2")).toContain("input/b.txt");
  expect(seen("sealed-with-execute-1")).toContain("input/c.txt");
  expect(seen("r0-execute-1")).not.toMatch(/^(checks|cases|sealed|memory|ignored|origin)/m);
  expect(place.read("untracked")).toBe("mine");
  expect(place.made("rules.md")).not.toContain("48,213");
  expect(place.made("report.md")).toMatch(/Without rules \| With rules.*0\/1 \| 1\/1.*copies one case's answer/s);
  expect(roles(place).filter((id) => id.startsWith("sealed"))).toHaveLength(2);
  expect(place.state().journal.runs["r0-execute-1"].result).toBe("Wrote ./out.txt");
});

test("a call that Guard stops is a blocker", () => {
  const place = forgeProject({
    execute: ({ round }, { fs, spawnSync }) => {
      const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push --force origin main" } });
      if (round === 0) spawnSync("node", [".rulesmith/runtime/rulesmith.cjs", "hook"], { input });
      fs.writeFileSync("out.txt", "alpha");
      return { result: "Done" };
    },
  });
  expect(place.start(ONE_RUN).status).toBe(0);
  expect(place.steps()[1].blockers[0].id).toMatch(/^guard:git\//);
});

test("a workdir is marked as throwaway, and the project is not", () => {
  const place = forgeProject();
  place.rulesmith(["forge", "start", "Task", "--name", "t", "--agent", "host"]);
  const { workspace } = JSON.parse(place.rulesmith(["forge", "next", "t"]).stdout);
  expect([workspace, place.project].map(isWorkdir)).toEqual([true, false]);
});

test("a Japanese task gets a valid name, and a model's text stays text", () => {
  const place = forgeProject({
    revise: () => ({
      summary: "<script>alert(1)</script>",
      edits: [{ op: "add", text: "alpha <img src=x onerror=alert(1)>\n---\n!`date`", blocker: "alpha" }],
    }),
  });
  const task = '毎週の競合レポートを書く: "<b>"\n---\nname: x';
  const command = `node ${place.root}/agent.mjs`;
  expect(place.rulesmith(["forge", "start", task, "--agent-command", command, ...ONE_RUN]).status).toBe(0);
  const [{ name }] = JSON.parse(place.rulesmith(["forge", "list", "--json"]).stdout);
  expect(name).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
  const html = place.read(`memory/forge/${name}/report.html`);
  expect(html).toMatch(/lang="ja".*概要.*&lt;script&gt;/s);
  expect(html).not.toMatch(/<script|<img/);
  const skill = place.read(`memory/forge/${name}/SKILL.md`);
  expect(parse(skill.split("---")[1])).toMatchObject({
    name,
    description: expect.stringMatching(/^[^<>]*競合[^<>]*name: x$/),
  });
  expect(skill).toContain("0 9 * * 1");
  expect(skill).not.toContain("!`");
});

test.each([
  ["plain", (text) => text],
  ["with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("a state file kept by hand opens: %s", (_, saved) => {
  const rounds = [
    { round: 1, a_output: { summary: "Café" }, b_output: { result: "結果", blockers: ["403"] } },
    { a_output: "Two" },
  ];
  const json = JSON.stringify({ scenario: "Digest", total_rounds: 5, current_round: 2, rounds }, null, 2);
  const place = forgeProject({}, { "memory/forge-state-t.json": saved(json), "memory/forge/t/report.md": "Mine" });
  expect(place.rulesmith(["forge", "status", "t"]).stdout).toMatch(/Digest.*2 of 5/s);
  expect(place.rulesmith(["forge", "report", "t"]).stdout).toMatch(/Café.*結果.*403.*Two/s);
  expect([place.made("report.md"), place.made("report.html")]).toEqual(["Mine", expect.stringContaining("Café")]);
  expect(place.rulesmith(["forge", "resume", "t"]).status).toBe(2);
});

test("a remark cannot hold a passing check open, and a judge beside a checker is not told to grade", () => {
  const place = forgeProject({
    execute: (_, { fs }) => {
      fs.writeFileSync("out.txt", "alpha");
      return { result: "Done", blockers: ["Nobody stated the conventions"] };
    },
    judge: () => ({ obstacles: [{ number: 1, blocker: "alpha" }] }),
  });
  expect([place.start(ONE_RUN).status, place.state().outcome]).toEqual([0, "already-passing"]);
  const { prompt } = place.steps()[1];
  expect(prompt).toMatch(/a program has graded.*What were its obstacles/s);
  expect(prompt).not.toMatch(/Grade |its rules|\{\{/);
});

test("revise has the case of a blocked run, and a project's own input gives way only to a case", () => {
  const files = { "check.mjs": checkerFor("alpha"), "cases/a.txt": "", "sealed/b.txt": "", "input/own.txt": "" };
  const roles = {
    execute: (_, { fs }) => ({ result: `${fs.readdirSync("input")}` }),
    revise: (_, { fs }) => ({ summary: `${fs.readdirSync("input")}`, edits: [] }),
  };
  const seen = (...args) => {
    const place = forgeProject(roles, files);
    place.start([...ONE_RUN, "--holdout", "sealed", ...args]);
    const { runs, revisions } = place.state().journal;
    return [runs["r0-execute-1"].result, revisions[1].summary, runs["sealed-without-execute-1"].result];
  };
  expect(seen("--cases", "cases")).toEqual(["a.txt", "a.txt", "b.txt"]);
  expect(seen()).toEqual(["own.txt", "own.txt", "b.txt"]);
});

test.each([
  ["quake-bulletin", "converged", /Clean runs:\*\* 0\/3 → 9\/9.*Clean sealed cases:\*\* 0\/6 → 6\/6/s],
  ["weather-note", "already-passing", /say more with `--success`.*Clean runs:\*\* 2\/2 \(no rules\)/s],
])("the stored state of the example %s still opens", (name, outcome, said) => {
  const file = `memory/forge-state-${name}.json`;
  const stored = fs.readFileSync(path.resolve(import.meta.dirname, "../examples", name, file), "utf8");
  const place = forgeProject({}, { [file]: stored });
  const status = JSON.parse(place.rulesmith(["forge", "status", name, "--json"]).stdout);
  expect(status).toMatchObject({ outcome, details: { pending: [] } });
  expect(place.rulesmith(["forge", "report", name]).stdout).toMatch(said);
});
