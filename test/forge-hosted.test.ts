import fs from "node:fs";
import { expect, test } from "vitest";
import { forgeProject, OBEDIENT } from "./support/forge.ts";

function hosted(env = { CLAUDE_CODE_SESSION_ID: "host" }) {
  const place = forgeProject();
  const forge = (args, input = "") => place.rulesmith(["forge", ...args], { env, input });
  expect(
    forge(["start", "Write out.txt", "--name", "t", "--agent", "host", "--check", "node check.mjs", "--runs", "2"])
      .status,
  ).toBe(0);
  const next = () => JSON.parse(forge(["next", "t"]).stdout);
  const answer = (step) => {
    const inWorkspace = { writeFileSync: (file, text) => fs.writeFileSync(`${step.workspace}/${file}`, text) };
    return forge(["submit", "t", step.id], JSON.stringify(OBEDIENT[step.role](step, { fs: inWorkspace })));
  };
  const isHeld = (more = {}) => {
    const { stdout, status } = place.hook({
      hook_event_name: "Stop",
      session_id: "host",
      cwd: place.project,
      background_tasks: [],
      ...more,
    });
    return status === 2 || stdout.includes('"block"');
  };
  return { ...place, forge, next, answer, isHeld };
}

test("each step is handed out once, side by side, until it is done", () => {
  const { next, answer, forge, isHeld, made, project } = hosted();
  const [first, second] = [next(), next()];
  expect([first.id, second.id, next().role]).toEqual(["r0-execute-1", "r0-execute-2", "wait"]);
  expect(answer(second).status).toBe(0);
  expect(forge(["submit", "t", second.id], '{"result": "Again"}').stderr).toContain("answered already");
  forge(["resume", "t"]);
  expect([next().id, next().role]).toEqual([first.id, "wait"]);
  answer(first);
  let step = next();
  for (; step.role !== "done"; step = next()) expect(answer(step).status).toBe(0);
  expect(step).toEqual({ role: "done", outcome: "converged", report: "memory/forge/t/report.md" });
  expect(made("report.md")).toContain("Cost was not measured");
  expect(isHeld()).toBe(false);
  expect(fs.readdirSync(`${project}/memory/forge/t/.live`, { recursive: true }).join()).not.toContain("execute");
});

test("Guard's message in a reply is a blocker by its rule, with no judge", () => {
  const { next, answer, forge, rulesmith } = hosted();
  const [first, second] = [next(), next()];
  expect(first.prompt).toContain("❌ Blocked:");
  const [message] = /❌ Blocked:.*/.exec(rulesmith(["check", "git push --force"]).stdout);
  forge(["submit", "t", first.id], JSON.stringify({ result: "Done", blockers: [message] }));
  answer(second);
  expect(next()).toMatchObject({
    role: "revise",
    blockers: [{ id: "alpha" }, { id: expect.stringMatching(/^guard:git\//) }],
  });
});

test("a malformed reply gets its error back, three times at most", () => {
  const { next, forge } = hosted();
  const { id } = next();
  expect(forge(["submit", "t", id], "{}")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"result" is missing'),
  });
  forge(["submit", "t", id], "prose");
  forge(["submit", "t", id], "");
  expect(next()).toMatchObject({ role: "done", outcome: "error" });
  forge(["resume", "t"]);
  expect(next().id).toBe(id);
});

test("the Stop hook holds the host alone, and only while that helps", () => {
  const { next, answer, forge, isHeld } = hosted();
  expect(isHeld({ session_id: "bystander" })).toBe(false);
  expect(isHeld({ background_tasks: [{ id: "a", type: "subagent", status: "running" }] })).toBe(false);
  expect([1, 2, 3, 4].map(() => isHeld())).toEqual([true, true, true, false]);
  answer(next());
  expect(isHeld()).toBe(true);
  forge(["stop", "t"]);
  expect([isHeld(), next().outcome]).toEqual([false, "stopped"]);
});

test("where the client names no session, the transcript tells the host", () => {
  const { isHeld, write, project } = hosted({});
  write({ other: "{}\n", driving: '{"command":"rulesmith forge next t"}\n' });
  expect(isHeld({ session_id: "a", transcript_path: `${project}/other` })).toBe(false);
  expect(isHeld({ session_id: "b", transcript_path: `${project}/driving` })).toBe(true);
});
