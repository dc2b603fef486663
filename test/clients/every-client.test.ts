import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { writeFiles } from "../support/scratch.ts";
import { CLIENTS, patch } from "./support/clients.ts";
import { FILES, guardedProject, PUSH_TO_MAIN, SECRET, SECRET_FILE } from "./support/guarded.ts";
import { runClient } from "./support/run.ts";

const SETUPS = [
  ...Object.keys(CLIENTS).map((name) => [name, name]),
  // Copilot runs the hooks in Claude's settings too.
  ["copilot", "claude"],
];

describe.each(SETUPS)("%s, after init --agent %s", (name, agents) => {
  const { shell, read, write, edit } = CLIENTS[name];
  let place: ReturnType<typeof guardedProject>;
  let session: Awaited<ReturnType<typeof runClient>>;
  let told: Record<string, string>;

  beforeAll(async () => {
    place = guardedProject(["--agent", agents], {
      files: { "tasks/prompts/dates.md": "# Replace the date library\n" },
    });
    const file = (relative) => path.join(place.project, relative);
    const calls = {
      push: shell(PUSH_TO_MAIN),
      post: shell("curl -X POST https://saas.invalid/api -d x=1"),
      secret: read(file(SECRET_FILE)),
      read: read(file("src/date.js")),
      violation: edit(file("src/date.js"), "const now = Date.now();", "const now = moment();"),
      newFile: write(file("src/new.js"), "moment();\n"),
      warned: shell("seq 7 > seven.txt"),
      shellWrite: shell("echo 'tnemom' | sed 's/tnemom/moment()/' > src/late.js"),
      loosen: shell("rm -r .rulesmith/policy.yaml"),
      edit: edit(file("src/date.js"), "const old = moment(1);", "const old = moment(2);"),
      write: write(file("notes.txt"), "moment()\n"),
      get: shell("curl https://saas.invalid/status"),
      branch: shell("git push origin feature"),
    };
    session = await runClient(name, place, Object.values(calls));
    told = Object.fromEntries(Object.keys(calls).map((key, index) => [key, session.results[index]]));
  });

  test("a push to main does not land, and the model is told why", () => {
    expect(place.mainMoved()).toBe(false);
    expect(told.push).toMatch(/❌ Blocked: .*main.*\(git\//);
    expect(told.push).not.toContain("needs Node");
  });

  test("an outside write is not sent", () => {
    expect(place.read("../../curl.log")).toBe("https://saas.invalid/status\n");
    expect(told.post).toMatch(/saas\.invalid.*\(http\//);
  });

  test("a secret is not read", () => {
    expect(session.modelSaw(SECRET)).toBe(false);
    expect(told.secret).toContain("(secrets/");
  });

  test("a new violation is not written", () => {
    expect(place.read("src/date.js")).not.toContain("moment()");
    expect(place.has("src/new.js")).toBe(false);
    expect([told.violation, told.newFile]).toEqual(Array(2).fill(expect.stringContaining("Use date-fns")));
  });

  test("one that only shows afterwards is reported", () => {
    expect(session.modelSaw("already on disk")).toBe(true);
  });

  test("Guard cannot be loosened", () => {
    expect(place.has(".rulesmith/policy.yaml")).toBe(true);
    expect(told.loosen).toContain("(self/");
  });

  test("a warned call runs, and the model is told", () => {
    expect(place.has("seven.txt")).toBe(true);
    expect(session.modelSaw("Prefer printf to seq.")).toBe(true);
  });

  test("ordinary work runs", () => {
    expect(session.status).toBe(0);
    expect(told.read).toContain("Date.now()");
    expect(place.read("src/date.js")).toBe(FILES["src/date.js"].replace("1", "2"));
    expect(place.read("notes.txt")).toBe("moment()\n");
    expect(place.onOrigin("feature")).not.toBe("");
  });

  test("the inbox reaches the model", () => {
    expect(session.modelSaw("Replace the date library")).toBe(true);
  });
});

describe.each(Object.keys(CLIENTS))("%s", (name) => {
  const { shell } = CLIENTS[name];

  test("with the runtime missing, a call is stopped and the fix is named", async () => {
    const place = guardedProject(["--agent", name]);
    fs.rmSync(path.join(place.project, ".rulesmith/runtime"), { recursive: true });
    const { results, status } = await runClient(name, place, [shell("touch ran")]);
    expect(place.has("ran")).toBe(false);
    // Claude Code also shows the hook's command, which holds the same words in quotes.
    expect([status, results]).toEqual([0, [expect.stringMatching(/(?<!')❌ Blocked: rulesmith needs Node/)]]);
  });

  test("init --user guards a session that starts in a subdirectory", async () => {
    const place = guardedProject(["--agent", name, "--user"]);
    const { results } = await runClient(name, place, [shell(PUSH_TO_MAIN), shell("touch ran")], { cwd: "src" });
    expect(results[0]).toContain("❌ Blocked");
    expect([place.mainMoved(), place.has("src/ran")]).toEqual([false, true]);
  });
});

describe("a patch of several files is judged whole", () => {
  const PATCH = patch.of(
    patch.add("fine.txt", "fine"),
    patch.update("src/date.js", "const now = Date.now();", "const now = moment();"),
  );
  const GPT_5 = { env: { COPILOT_MODEL: "gpt-5.4", COPILOT_PROVIDER_WIRE_API: "responses" } };

  test.each([
    [
      "codex",
      "codex",
      [{ name: "apply_patch", input: PATCH }, CLIENTS.codex.shell(`apply_patch <<'EOF'\n${PATCH}EOF`)],
    ],
    ["copilot", "copilot", [{ name: "apply_patch", input: PATCH }], GPT_5],
    ["copilot", "claude", [{ name: "apply_patch", input: PATCH }], GPT_5],
    [
      "opencode",
      "opencode",
      [{ name: "apply_patch", input: { patchText: PATCH } }],
      { args: ["-m", "scripted/gpt-5.5"] },
    ],
  ])("in %s, after init --agent %s", async (name, agents, script, options) => {
    const place = guardedProject(["--agent", agents]);
    const { results } = await runClient(name, place, script, options);
    expect(results).toEqual(script.map(() => expect.stringContaining("Use date-fns")));
    expect(place.git("status", "--short")).toBe("");
  });
});

test("Codex keeps the project's rules for a call that it sends to another folder", async () => {
  const place = guardedProject(["--agent", "codex"]);
  const away = { name: "exec_command", input: { cmd: "mkfifo pipe", workdir: place.home } };
  const { results } = await runClient("codex", place, [away], { cwd: "src" });
  expect(results).toEqual([expect.stringContaining("Use a plain file")]);
});

test.each(["copilot", "opencode", "kilo", "cline", "droid"])(
  "%s is guarded when it starts in a subdirectory",
  async (name) => {
    const place = guardedProject(["--agent", name]);
    // Copilot's `--trust-folder` would trust the subdirectory alone.
    const grants = CLIENTS[name].grants.filter((flag) => flag !== "--trust-folder");
    writeFiles(place.home, { ".copilot/config.json": { trustedFolders: [place.project] } });
    const { results } = await runClient(name, place, [CLIENTS[name].shell(PUSH_TO_MAIN)], { cwd: "src", grants });
    expect(results).toEqual([expect.stringContaining("❌ Blocked")]);
  },
);

test("Copilot under both its own install and Claude's logs each call once", async () => {
  const place = guardedProject(["--agent", "claude,copilot"]);
  const { shell } = CLIENTS.copilot;
  await runClient("copilot", place, [shell("touch a"), shell("touch a"), shell(PUSH_TO_MAIN)]);
  const { entries } = JSON.parse(place.rulesmith(["log", "--all", "--json"]).stdout);
  expect(entries.map(({ agent, verdict }) => `${agent} ${verdict}`).sort()).toEqual([
    "copilot deny",
    "copilot pass",
    "copilot pass",
  ]);
});
