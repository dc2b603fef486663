import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { runtimeDir } from "../workspace/runtime.ts";
import { CLIENTS } from "./index.ts";

describe.each(CLIENTS)("$name's installed hook", ({ name, setup }) => {
  test.each(["project", "user"])(
    "in %s scope refuses a push, passes work, and blocks when it cannot start",
    (scope) => {
      const { project, home, env, run, rulesmith } = scratch({}, { name: "it's a project" });
      const place = { scope, root: project, home, env };
      expect(rulesmith(["init", "--agent", name, ...(scope === "user" ? ["--user"] : [])]).status).toBe(0);
      const refuses = (command) => {
        const probe = setup.probe(place, { command, session: "s" });
        const [program, ...args] = Array.isArray(probe.command) ? probe.command : ["/bin/sh", "-c", probe.command];
        return setup.refuses(run(program, args, { input: probe.input, env: probe.env }));
      };
      expect([refuses("git push origin main"), refuses("git status")]).toEqual([true, false]);
      fs.writeFileSync(path.join(runtimeDir(place), "hook.cjs"), "(");
      expect(refuses("git status")).toBe(true);
      fs.rmSync(runtimeDir(place), { recursive: true });
      expect(refuses("git status")).toBe(true);
    },
  );
});

test("with a damaged runtime, an entry blocks or stays silent by its job, whatever its event is called", () => {
  const { project, home, env, run, rulesmith, read } = scratch();
  rulesmith(["init", "--agent", "cursor"]);
  fs.writeFileSync(path.join(runtimeDir({ scope: "project", root: project, home, env }), "hook.cjs"), "(");
  const { hooks } = JSON.parse(read(".cursor/hooks.json"));
  const answer = (event) => run("/bin/sh", ["-c", hooks[event][0].command], { input: "{}" });
  expect(JSON.parse(answer("beforeMCPExecution").stdout)).toMatchObject({ permission: "deny" });
  expect(answer("sessionStart")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
