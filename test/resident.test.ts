import { execFile, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { findClient } from "../src/clients/index.ts";
import { BUILT_IN_RULES } from "../src/features/packs.ts";
import { isAlive, residentFolder, residentPid, socketFile } from "../src/workspace/resident.ts";
import { installedCommand } from "./support/installed.ts";
import { scratch } from "./support/scratch.ts";

const DENIED = "git reset --hard";
const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** A guarded project whose resident process is running. Its `node` counts the fresh processes that it starts. */
async function withResident(files = {}) {
  const place = scratch(files);
  place.rulesmith(["init", "--agent", "claude,opencode"]);
  place.write({ "../bin/node": `#!/bin/sh\necho >>"$HOME/starts"\nexec ${process.execPath} "$@"\n`, "../starts": "" });
  const folder = residentFolder(path.join(place.project, ".rulesmith/runtime"), place.env);
  const entry = installedCommand(path.join(place.project, ".claude/settings.json"));
  const PATH = `${place.home}/bin:${place.env.PATH}`;

  /** Runs the installed entry. An `input` of undefined leaves stdin open. */
  const send = (input, { shell = ["/bin/sh"], env = {} } = {}) =>
    new Promise((resolve) => {
      const options = {
        env: { ...place.env, PATH, CLAUDE_PROJECT_DIR: place.project, RULESMITH_RESIDENT: "1", ...env },
      };
      const child = spawn(shell[0], [...shell.slice(1), "-c", entry], options);
      const outputs = [child.stdout, child.stderr].map(async (stream) =>
        Buffer.concat(await stream.toArray()).toString(),
      );
      if (input !== undefined) child.stdin.end(input);
      child.on("exit", async (status) => resolve({ status, stdout: await outputs[0], stderr: await outputs[1] }));
    });
  const payload = (command) =>
    JSON.stringify({ session_id: "s", cwd: place.project, tool_name: "Bash", tool_input: { command } });
  const call = (command, options) => send(payload(command), options);
  /** Puts a command to opencode's plugin, in a process that has loaded it. */
  function callPlugin(command, env = {}) {
    const probe = findClient("opencode").setup.probe({ ...place, root: place.project, scope: "project" }, { command });
    const options = { env: { ...place.env, PATH, RULESMITH_RESIDENT: "1", ...env } };
    return new Promise((resolve) => {
      const done = (error, _, stderr) => resolve({ status: error?.code ?? 0, stderr });
      execFile(process.execPath, probe.command.slice(1), options, done).stdin.end(probe.input);
    });
  }
  async function start() {
    fs.rmSync(path.join(folder, "started"), { force: true });
    await call("true");
    await soon(() => expect(residentPid(folder)).toBeDefined());
    return residentPid(folder);
  }
  const starts = () => place.read("../starts").length;
  const denials = () => JSON.parse(place.rulesmith(["log", "--json"]).stdout).summary.verdicts.deny;
  return { ...place, folder, send, payload, call, callPlugin, start, starts, denials, pid: await start() };
}

describe("a running resident process", async () => {
  const place = await withResident({ ".gitignore": ".env\n", ".env": "TOKEN=placeholder\n" });
  const fresh = { env: { RULESMITH_RESIDENT: "0" } };

  test("gives a fresh process's answers, and starts none", async () => {
    const examples = BUILT_IN_RULES.flatMap(({ examples }) => (examples.denies ?? examples.asks ?? []).slice(0, 1));
    const commands = [
      ...examples.filter((each, index) => typeof each === "string" && index % 4 === 0),
      "ls",
      "curl -d 'é\\c%s\n' https://例え.example",
    ];
    for (const command of commands) {
      const expected = await place.call(command, fresh);
      const before = place.starts();
      expect([command, await place.call(command), place.starts()]).toEqual([command, expected, before]);
    }
  });

  const shells = [["dash"], ["bash"], ["bash", "--posix"], ["busybox", "sh"]];
  test.for(shells.map((shell) => [shell]))("answers %j", async ([shell], { skip }) => {
    skip(place.run("sh", ["-c", `command -v ${shell[0]}`]).status !== 0, `${shell[0]} is not installed`);
    const before = place.starts();
    expect(await place.call(DENIED, { shell })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git/reset-hard"),
    });
    expect([await place.call("ls", { shell }), place.starts()]).toEqual([
      { status: 0, stdout: "", stderr: "" },
      before,
    ]);
  });

  test("answers a plugin, which starts nothing", async () => {
    const expected = [await place.callPlugin(DENIED, fresh.env), { status: 0, stderr: "" }];
    expect(expected[0]).toEqual({ status: 2, stderr: expect.stringContaining("git/reset-hard") });
    const nothing = { PATH: place.root };
    expect([await place.callPlugin(DENIED, nothing), await place.callPlugin("true", nothing)]).toEqual(expected);
  });

  test("sees a new branch, policy and environment from the next call", async () => {
    const status = async (command, env) => (await place.call(command, { env })).status;
    expect(await status("git push origin HEAD")).toBe(0);
    place.git("switch", "-q", "main");
    expect(await status("git push origin HEAD")).toBe(2);
    place.write({ ".rulesmith/policy.yaml": "version: 1\nprotected_branches: []\n" });
    expect(await status("git push origin HEAD")).toBe(0);
    place.write({ "../other/rulesmith/policy.yaml": "version: 1\nprotected_branches: [main]\n" });
    expect(await status("git push origin HEAD", { XDG_CONFIG_HOME: `${place.home}/other` })).toBe(2);
  });

  test("refuses a payload with a NUL, and leaves a large one to a fresh process", async () => {
    expect((await place.send(place.payload("ls").replace("ls", "l\0s"))).status).toBe(2);
    const before = place.starts();
    expect((await place.call(`echo ${"x".repeat(70_000)}; ${DENIED}`)).stderr).toContain("git/reset-hard");
    expect(place.starts()).toBe(before + 1);
  });

  test("answers fifty calls at once, each with its own verdict, and logs each once", async () => {
    const before = place.denials();
    const calls = [];
    for (let index = 0; index < 50; index++) {
      calls.push(place.call(index % 2 ? DENIED : "ls"));
      // A call's stdin closes only when the event loop turns, and the hook does not wait long for that.
      await setImmediate();
    }
    const answers = await Promise.all(calls);
    expect(answers.map(({ status }) => status)).toEqual(answers.map((_, index) => (index % 2 ? 2 : 0)));
    expect(place.denials()).toBe(before + 25);
  });

  test("keeps its folder private, with no secret in it, and Guard guards the folder", async () => {
    await place.call("echo hunter2", { env: { API_TOKEN: "hunter2" } });
    for (const folder of [place.folder, path.dirname(socketFile(place.pid, place.env))])
      expect(fs.statSync(folder).mode & 0o077).toBe(0);
    expect(place.run("grep", ["-rl", "-D", "skip", "hunter2", place.folder]).status).toBe(1);
    expect((await place.call(`mkfifo ${place.folder}/1/0.reply`)).stdout).toContain("self/");
  });
});

describe.concurrent("when the resident process cannot answer", () => {
  test("no call passes however it is killed, and none is logged twice", async () => {
    const place = await withResident();
    for (const [round, delay] of [0, 4, 10, 25].entries()) {
      const pid = round === 0 ? place.pid : await place.start();
      const answers = Promise.all([place.call(DENIED), place.call(DENIED)]);
      setTimeout(() => process.kill(pid, "SIGKILL"), delay);
      expect((await answers).map(({ stderr }) => stderr.includes("git/reset-hard"))).toEqual([true, true]);
      await soon(() => expect(residentPid(place.folder)).not.toBe(pid));
    }
    expect(place.denials()).toBe(8);
  });

  test.each(["/bin/sh", "bash"])(
    "%s gives up on a hung one, which is replaced and logs nothing later",
    async (shell) => {
      const place = await withResident();
      process.kill(place.pid, "SIGSTOP");
      const answer = await place.call(DENIED, { shell: [shell] });
      process.kill(place.pid, "SIGCONT");
      expect(answer.stderr).toContain("git/reset-hard");
      await soon(() => expect(isAlive(place.pid)).toBe(false));
      expect(await place.start()).not.toBe(place.pid);
      expect(place.read(".rulesmith/local/log.jsonl").match(/git\/reset-hard/g)).toHaveLength(1);
    },
  );

  test("a plugin gives up on a hung one, a dead one and another project's", async () => {
    const [place, other] = [await withResident(), await withResident()];
    const refusal = { status: 2, stderr: expect.stringContaining("git/reset-hard") };
    process.kill(place.pid, "SIGSTOP");
    const answer = await place.callPlugin(DENIED);
    process.kill(place.pid, "SIGCONT");
    expect(answer).toEqual(refusal);
    await soon(() => expect(isAlive(place.pid)).toBe(false));

    const pid = await place.start();
    const before = place.starts();
    fs.renameSync(socketFile(other.pid, other.env), socketFile(pid, place.env));
    expect([await place.callPlugin(DENIED), place.starts()]).toEqual([refusal, before + 1]);
    for (const each of [pid, other.pid]) process.kill(each, "SIGKILL");
    expect([await place.callPlugin(DENIED), place.denials()]).toEqual([refusal, 3]);
  });

  test("stdin that never closes stops the call", async () => {
    expect((await (await withResident()).send(undefined)).status).toBe(2);
  });

  test("a slow call holds up no other", async () => {
    const place = await withResident();
    place.write({
      "../slow/git":
        '#!/bin/sh\n: >"$HOME/began"\nuntil [ -e "$HOME/go" ]; do sleep 0.1; done\nexec /usr/bin/git "$@"\n',
    });
    const slow = place.call("git add -A", { env: { PATH: `${place.home}/slow:${place.env.PATH}` } });
    await soon(() => expect(place.has("../began")).toBe(true));
    expect((await place.call(DENIED)).stderr).toContain("git/reset-hard");
    place.write({ "../go": "" });
    expect((await slow).status).toBe(0);
  });
});

describe.concurrent("the resident process ends", () => {
  test("when the runtime is damaged, which stops the very next call", async () => {
    const place = await withResident();
    place.write({ ".rulesmith/runtime/hook.cjs": "<<<<<<< HEAD" });
    expect((await place.call("ls")).status).toBe(2);
    await soon(() => expect(isAlive(place.pid)).toBe(false));
  });

  test("when the project is gone, and leaves no folder", async () => {
    const place = await withResident();
    fs.rmSync(place.project, { recursive: true });
    await soon(() => expect(isAlive(place.pid)).toBe(false));
    expect(place.has(path.join(place.home, ".cache/rulesmith/resident-1"))).toBe(false);
  });

  test("on uninstall, and doctor shows it until then", async () => {
    const place = await withResident();
    expect(place.rulesmith(["doctor"], { env: { RULESMITH_RESIDENT: "" } }).stdout).toContain(
      `running as process ${place.pid}`,
    );
    place.rulesmith(["uninstall"]);
    await soon(() => expect(isAlive(place.pid)).toBe(false));
  });
});
