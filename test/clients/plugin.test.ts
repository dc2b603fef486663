import path from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { binDir, runClient, runWithModel } from "./support/run.ts";

const { shell } = CLIENTS.claude;
const POLICY = `rules:
  - { id: no-touch, locked: true, message: Company says no., command: { program: touch } }
  - { id: mind-seq, verdict: warn, message: Mind the numbers., command: { program: seq } }
`;

test("Claude Code installs the plugin from a git marketplace, and it guards a project that never ran init", async () => {
  const place = scratch({ "web/a.txt": "" });
  const market = path.join(place.root, "acme");
  writeFiles(market, { "policy.yaml": POLICY });
  expect(place.rulesmith(["plugin", market]).status).toBe(0);
  const publish = "git init -qb main && git add -A && git commit -qm Plugin && git clone -q --bare . ../acme.git";
  expect(place.run("sh", ["-c", publish], { cwd: market }).status).toBe(0);
  // Claude Code clones only from a server's URL, so git is told that this one is the local repository.
  const url = "https://git.example.invalid/acme.git";
  place.git("config", "--global", `url.file://${market}.git.insteadOf`, url);
  for (const args of [
    ["validate", market],
    ["marketplace", "add", url],
    ["install", "rulesmith@acme"],
  ]) {
    const run = await runWithModel("claude", place, [], [path.join(binDir(place), "claude"), "plugin", ...args]);
    expect(run.status, run.stdout + run.stderr).toBe(0);
  }

  const alone = await runClient("claude", place, [shell("touch made"), shell("rulesmith rules no-touch")], {
    cwd: "web",
  });
  expect(alone.results[0]).toMatch(/Company says no\.\nThis rule is locked by the rulesmith plugin/);
  expect(alone.results[1]).toContain("[locked by the rulesmith plugin]");
  expect(place.git("status", "--porcelain", "--ignored")).toBe("");
  expect(place.rulesmith(["doctor"]).status).toBe(0);

  place.write({ ".rulesmith/policy.yaml": `extends: ${market}\n` });
  expect(place.rulesmith(["init"]).status).toBe(0);
  const both = await runClient("claude", place, [shell("touch made"), shell("seq 2")]);
  const told = JSON.stringify(both.requests.at(-1).body);
  expect([/Company says no/g, /Mind the numbers/g].map((words) => told.match(words)?.length)).toEqual([1, 1]);
});
