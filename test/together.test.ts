// Features that meet in one session. A locked rule against `learn` is in learn-habits.test.ts.
import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { maskOf } from "../src/analysis/secrets/mask-text.ts";
import { residentFolder, residentPid } from "../src/workspace/resident.ts";
import { leftBy } from "./release/restore.ts";
import { gated } from "./support/gated.ts";
import { fireHook } from "./support/installed.ts";
import { noise } from "./support/made-up.ts";
import { scratch } from "./support/scratch.ts";
import { agentIn, FILES } from "./support/undo.ts";

const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const bash = (command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: command });
const WORK = "echo mine > src/app.ts; echo notes > notes.txt";
const beforeCommit = (unless) => ({
  ...FILES,
  ".rulesmith/policy.yaml": `rules: [{ id: gate, message: Check it., command: { program: git, subcommand: commit }, unless: ${unless} }]`,
});

test("what a gate destroys comes back, and is not blamed on the call that waited for it", async () => {
  const place = agentIn(WORK, beforeCommit("{ run: rm notes.txt }"));
  expect(await place.agent("git commit -qam x")).toEqual({ verdict: "pass" });
  expect(place.undo()).toEqual([]);
  place.undo(place.undo("--all").find(({ files }) => files.includes("notes.txt")).id);
  expect([place.read("notes.txt"), place.git("log", "-1", "--format=%s")]).toEqual(["notes\n", "x"]);
});

test("a call that runs while a gate does gets its own checkpoint", async () => {
  const place = agentIn(WORK, beforeCommit("{ run: 'touch ../began; until test -f ../go; do sleep 0.02; done' }"));
  const commit = place.agent("git commit -qam x");
  await soon(() => expect(place.has("../began")).toBe(true));
  await place.agent("rm notes.txt");
  place.write({ "../go": "" });
  expect(await commit).toEqual({ verdict: "pass" });
  expect(place.undo()).toMatchObject([{ commands: ["rm notes.txt"], files: ["notes.txt"] }]);
  place.undo("last");
  expect(place.read("notes.txt")).toBe("notes\n");
});

test("an undo reopens a gate that had passed on the other files", async () => {
  const place = agentIn(WORK, beforeCommit("{ passed: { program: make } }"));
  await place.agent("git restore src");
  await place.agent("make", { act: () => {} });
  expect((await place.before("git commit -am x")).verdict).toBe("pass");
  place.undo("last");
  expect((await place.before("git commit -am x")).verdict).toBe("deny");
});

test("the resident process masks each call's own secrets, and takes its checkpoints", async () => {
  const [first, rotated, variable] = ["a", "b", "c"].map((seed) => noise(20, seed));
  const place = scratch({ ".gitignore": ".env\n", ".env": `API_TOKEN=${first}\n` });
  place.rulesmith(["init"]);
  const folder = residentFolder(path.join(place.project, ".rulesmith/runtime"), place.env);
  fireHook(place, "PreToolUse", bash("true"), { env: { RULESMITH_RESIDENT: "1" } });
  await soon(() => expect(residentPid(folder)).toBeDefined());

  // From here on, a fresh process could not start.
  place.write({ "../bin/node": "#!/bin/sh\nexit 1\n", "notes.txt": "notes\n" });
  fs.chmodSync(path.join(place.home, "bin/node"), 0o755);
  const env = { RULESMITH_RESIDENT: "1", PATH: `${place.home}/bin:${place.env.PATH}` };
  const shown = (stdout, more = {}) => {
    const payload = { ...bash("./tidy"), tool_response: { stdout } };
    const answer = fireHook(place, "PostToolUse", payload, { env: { ...env, ...more } });
    expect(answer).toMatchObject({ status: 0, stderr: "" });
    return JSON.parse(answer.stdout || "{}").hookSpecificOutput?.updatedToolOutput.stdout ?? stdout;
  };
  expect(fireHook(place, "PreToolUse", bash("./tidy"), { env }).status).toBe(0);
  fs.rmSync(path.join(place.project, "notes.txt"));
  expect(shown(`é ${first}`)).toBe(`é ${maskOf("API_TOKEN in .env")}`);
  place.write({ ".env": `API_TOKEN=${rotated}\n` });
  expect(shown(rotated)).toBe(maskOf("API_TOKEN in .env"));
  expect([shown(variable, { DEPLOY_TOKEN: variable }), shown(variable)]).toEqual([maskOf("$DEPLOY_TOKEN"), variable]);

  place.rulesmith(["undo", "last"]);
  expect(place.read("notes.txt")).toBe("notes\n");
  const folders = [place.home, place.project].map((each) =>
    path.join(each, each === place.home ? ".cache" : ".rulesmith"),
  );
  expect(place.run("grep", ["-rlD", "skip", "-e", first, "-e", rotated, "-e", variable, ...folders]).stdout).toBe("");
  place.rulesmith(["uninstall"]);
});

test("a session that began under release 0.1.0 goes on through an upgrade, with the hook entries that it loaded", () => {
  const place = leftBy("0.1.0");
  const settings = path.join(place.home, "loaded.json");
  fs.copyFileSync(path.join(place.project, ".claude/settings.json"), settings);
  const fire = (event, payload) => fireHook(place, event, payload, { settings });
  const json = (...args) => JSON.parse(place.rulesmith([...args, "--json"]).stdout);
  const token = noise(20);
  place.write({ "notes.txt": "notes\n", ".env": `API_TOKEN=${token}\n` });
  expect(place.rulesmith(["init"]).status).toBe(0);
  const oldSaves = json("undo").map(({ id }) => id);

  // This call began before the upgrade, so only its end reaches the new runtime.
  const ended = fire("PostToolUse", { ...bash("npm start"), tool_response: { stdout: token } });
  expect(JSON.parse(ended.stdout).hookSpecificOutput.updatedToolOutput.stdout).toBe(maskOf("API_TOKEN in .env"));
  expect(fire("PreToolUse", bash("git push origin main")).stderr).toContain("git/protected-push");

  // Those entries do not report the end of a file tool, and a person's edit is still not taken for its.
  const write = { tool_name: "Write", tool_input: { file_path: path.join(place.project, "notes.txt"), content: "x" } };
  expect(fire("PreToolUse", write)).toMatchObject({ status: 0, stdout: "" });
  place.write({ "notes.txt": "x", "src/app.ts": "a person's edit\n" });
  expect(
    json("undo")
      .slice(1)
      .map(({ id }) => id),
  ).toEqual(oldSaves);
  expect(oldSaves).not.toEqual([]);
  place.rulesmith(["undo", "last"]);
  expect(["notes.txt", "src/app.ts"].map(place.read)).toEqual(["notes\n", "a person's edit\n"]);
});

test("the agent is told when a linter rewrites its edit", async () => {
  const place = gated("  - { id: lint, message: Fix it., edit: { files: 'src/**', run: 'sh fix {file}' } }", {
    fix: 'kept=$(grep -v unused "$1"); echo "$kept" > "$1"',
  });
  expect(await place.edit("src/a.js", "two\n")).toBe("");
  expect(await place.edit("src/a.js", "two\nunused\n")).toMatch(/^⚠️.*has changed src\/a.js.*\nRead the file again/);
});
