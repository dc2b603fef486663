import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { forgeProject, OBEDIENT, until } from "./support/forge.ts";
import { BIN } from "./support/scratch.ts";

/** Each case names the word that out.txt must hold. */
const FILES = {
  "check.sh": 'word=$(cat input/*); grep -q $word out.txt || printf "not "; echo "ok 1 - $word # it lacks the word"',
  "cases/a.txt": "alpha",
  "new/b.txt": "beta",
  "sealed/c.txt": "gamma",
  "sealed/d.txt": "Say",
};
const START = ["--check", "sh check.sh", "--cases", "cases", "--runs", "1"];

function forged(roles = {}, more = []) {
  const place = forgeProject(roles, FILES);
  expect(place.start([...START, ...more]).status).toBe(0);
  return { ...place, forge: (verb, ...args) => place.rulesmith(["forge", verb, "t", ...args]) };
}

test("verify catches drift and changes nothing; improve repairs it and keeps the old result", () => {
  const place = forged();
  const before = [place.state(), place.made("report.md")];
  expect(place.forge("verify").status).toBe(0);
  expect(place.forge("verify", "--cases", "new")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("b.txt: beta: it lacks the word"),
  });
  expect(place.forge("resume").stderr).toContain("forge improve t");
  expect([place.state(), place.made("report.md")]).toEqual(before);

  const stepsBefore = place.steps().length;
  expect(place.forge("improve", "--cases", "new").status).toBe(0);
  expect(place.steps()[stepsBefore]).toMatchObject({ round: 0, rules: [{ text: "Say alpha." }] });
  expect(place.made("rules.md")).toContain("- **R1** Say alpha.\n- **R2** Say beta.\n");
  expect(place.made("earlier/1/report.md")).toBe(before[1]);
  expect(JSON.parse(place.forge("verify", "--json").stdout)).toMatchObject({ outcome: "verified", runs: 2 });
});

test("a folder of cases that has moved is named, and improve goes on with the new one", () => {
  const place = forged();
  fs.renameSync(path.join(place.project, "cases"), path.join(place.project, "moved"));
  for (const verb of ["verify", "improve"]) {
    expect(place.forge(verb)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/in cases are gone.*--cases/s),
    });
  }
  expect(place.forge("improve", "--cases", "moved").status).toBe(0);
  expect(place.state().settings.cases).toMatchObject([{ name: "a.txt", path: "moved/a.txt" }]);
  expect(place.forge("verify").status).toBe(0);
});

test("feedback and hand edits are taken up, and a sealed case that failed is sealed no more", () => {
  const revise = ({ blockers }) => ({
    edits: blockers.map(({ id }) => ({ op: "add", text: `Say ${id}.`, blocker: id })),
  });
  const place = forged({ revise }, ["--holdout", "sealed"]);
  expect(place.made("report.md")).toMatch(/Sealed cases that failed.*c.txt: gamma.*lacks the word.*## Overview/s);
  place.write({ "memory/forge/t/rules.md": `\uFEFF${place.made("rules.md")}* Be brief.\n`.replaceAll("\n", "\r\n") });
  place.forge("skill");
  expect(place.read(".claude/skills/t/SKILL.md")).toContain("Be brief.");

  expect(place.forge("improve", "--feedback", "Round up").status).toBe(0);
  expect(place.steps().findLast(({ role }) => role === "revise").blockers[0]).toEqual({
    id: "feedback",
    detail: "Round up",
  });
  expect(place.made("rules.md")).toMatch(
    /R1\*\* Say alpha.*R2\*\* _\(not proven\)_ Be brief.*Say feedback.*Say gamma/s,
  );
  expect(place.state().settings.holdout).toMatchObject([{ name: "d.txt" }]);
  expect(place.made("report.md")).toContain("No longer sealed:** c.txt");
});

test("a kill during improve loses neither the old result nor a finished step", async () => {
  const place = forged({
    revise: async ({ blockers: [{ id }] }, { fs, root }) => {
      if (id === "beta" && !fs.existsSync(`${root}/waiting`)) {
        fs.writeFileSync(`${root}/waiting`, "");
        await new Promise((resolve) => setTimeout(resolve, 600_000));
      }
      return { edits: [{ op: "add", text: `Say ${id}.`, blocker: id }] };
    },
  });
  const [rules, stepsBefore] = [place.made("rules.md"), place.steps().length];
  const args = [BIN, "forge", "improve", "t", "--cases", "new"];
  const child = spawn(process.execPath, args, { cwd: place.project, env: place.env, stdio: "ignore" });
  await until(() => place.has(path.join(place.root, "waiting")));
  child.kill("SIGKILL");
  await once(child, "exit");
  expect([place.made("rules.md"), place.made("earlier/1/rules.md")]).toEqual([rules, rules]);
  expect(place.forge("improve").stderr).toContain("forge resume t");
  expect(place.forge("resume").status).toBe(0);
  expect(
    place
      .steps()
      .slice(stepsBefore)
      .filter(({ round }) => round === 0),
  ).toHaveLength(2);
});

test("an improve that cannot start keeps the rules and the name, and can be given again", () => {
  const place = forged();
  expect(place.forge("improve", "--check", "no-such-checker").status).toBe(1);
  expect(place.start(START).stderr).toContain("already exists");
  expect(place.forge("improve", "--check", "sh check.sh").stdout).toContain("The earlier rules met no blocker");
  expect(place.made("rules.md")).toContain("- **R1** Say alpha.");
});

test("a host takes the steps of verify and improve", () => {
  const place = forgeProject({}, FILES);
  const forge = (args, input = "") => place.rulesmith(["forge", ...args], { input }).stdout;
  const drive = (...args) => {
    forge(args);
    for (;;) {
      const step = JSON.parse(forge(["next", "t"]));
      if (step.role === "done") return step;
      const inWorkspace = { writeFileSync: (file, text) => fs.writeFileSync(`${step.workspace}/${file}`, text) };
      forge(["submit", "t", step.id], JSON.stringify(OBEDIENT[step.role](step, { fs: inWorkspace })));
    }
  };
  expect(drive("start", "Write out.txt", "--name", "t", "--agent", "host", ...START).outcome).toBe("converged");
  expect(drive("verify", "t", "--cases", "new")).toMatchObject({ outcome: "failing", failures: [{ case: "b.txt" }] });
  expect(drive("improve", "t", "--feedback", "Round up").outcome).toBe("converged");
  expect(place.made("rules.md")).toContain("Say feedback.");
  expect(place.made("SKILL.md")).toContain("forge verify t --agent claude");
});
