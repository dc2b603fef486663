import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { runtimeDir } from "../workspace/runtime.ts";
import { CLIENTS } from "./index.ts";

describe.each(CLIENTS)("$name's installed hook", ({ name, setup, hookSettings }) => {
  test.each(["project", "user"])(
    "in %s scope refuses a push, passes work, and blocks when it cannot start",
    (scope) => {
      const { project, home, env, run, rulesmith } = scratch({}, { name: "it's a project" });
      const place = { scope, root: project, home, env };
      expect(rulesmith(["init", "--agent", name, ...(scope === "user" ? ["--user"] : [])]).status).toBe(0);
      const refuses = (command) => {
        const probe = setup.probe(place, { command, session: "s" });
        return setup.refuses(run("/bin/sh", ["-c", probe.command], { input: probe.input, env: probe.env }));
      };
      expect([refuses("git push origin main"), refuses("git status")]).toEqual([true, false]);
      fs.writeFileSync(path.join(runtimeDir(place), "hook.cjs"), "(");
      expect(refuses("git status")).toBe(true);
      fs.rmSync(runtimeDir(place), { recursive: true });
      expect(refuses("git status")).toBe(true);
    },
  );

  test("lies in files that the self pack covers", () => {
    const files = ["project", "user"].flatMap((scope) => setup.files({ scope, root: "/p", home: "/h", env: {} }));
    expect(hookSettings).toEqual(
      expect.arrayContaining(files.map((file) => file.path.replace("/p/", "").replace("/h/", "~/"))),
    );
  });
});

test.each([
  ["gemini", { "/h/.gemini/settings.json": { hooksConfig: { enabled: false } } }, 1],
  ["gemini", { "/p/.gemini/settings.json": { hooksConfig: { disabled: ["lint", "rulesmith"] } } }, 1],
  ["gemini", { "/p/.gemini/settings.json": { hooksConfig: { disabled: ["lint"] } } }, 0],
  [
    "gemini",
    {
      "/h/.gemini/settings.json": { hooksConfig: { enabled: false } },
      "/p/.gemini/settings.json": { hooksConfig: { enabled: true } },
    },
    0,
  ],
  ["copilot", { "/p/.github/copilot/settings.local.json": { disableAllHooks: true } }, 1],
  ["copilot", { "/p/.claude/settings.json": { disableAllHooks: true } }, 1],
  ["copilot", { "/p/.claude/settings.json": null }, 0],
])("%s with %j has %i faults", (name, files, count) => {
  const { setup } = CLIENTS.find((agent) => agent.name === name);
  expect(setup.faults({ scope: "project", root: "/p", home: "/h", env: {} }, (file) => files[file])).toHaveLength(
    count,
  );
});
