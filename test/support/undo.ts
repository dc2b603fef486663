import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { Deadline } from "../../src/hook/deadline.ts";
import { readArguments } from "../../src/hook/read-event.ts";
import { respond } from "../../src/hook/respond.ts";
import { scratch } from "./scratch.ts";

export const FILES = {
  ".gitignore": ".env\ndist\ndata\n.claude/worktrees\n",
  "src/app.ts": "committed\n",
  "lib/util.ts": "committed\n",
};

/** A scratch project in which Claude Code's hooks run in this process. `setUp` is a shell line, as a person's work. */
export function agentIn(setUp = "", files = FILES) {
  const place = scratch(files);
  const sh = (line, cwd = place.project) => place.run("sh", ["-c", line], { cwd });
  if (setUp) expect(place.run("sh", ["-ec", setUp])).toMatchObject({ status: 0 });

  let calls = 0;
  const send = async (event, payload, start = place.project) => {
    const input = JSON.stringify({ session_id: "s", cwd: start, hook_event_name: event, ...payload });
    const answer = await respond({
      args: readArguments([event, "--agent", "claude"]),
      hook: { launcher: "/rulesmith.cjs", id: "test" },
      input: () => input,
      deadline: new Deadline(60_000),
      env: { ...place.env, CLAUDE_PROJECT_DIR: start },
      cwd: start,
    });
    const { hookSpecificOutput: said, systemMessage: notice } = JSON.parse(answer.stdout || "{}");
    const verdict = answer.code === 2 ? "deny" : (said?.permissionDecision ?? "pass");
    return { verdict, reason: answer.stderr ?? said?.permissionDecisionReason, notice };
  };
  const payloadOf = (call) => ({
    tool_use_id: `call-${++calls}`,
    ...(typeof call === "string" ? { tool_name: "Bash", tool_input: { command: call } } : call),
  });

  /** As a client would: the hook, then the call if it passes, then the hook again. */
  async function agent(call, { act = () => sh(call), reportsEnd = true } = {}) {
    const payload = payloadOf(call);
    const answer = await send("PreToolUse", payload);
    if (answer.verdict !== "pass") return answer;
    act();
    if (reportsEnd) await send("PostToolUse", { ...payload, tool_response: {} });
    return answer;
  }

  function undo(...args) {
    const { status, stdout, stderr } = place.rulesmith(["undo", ...args, "--json"]);
    expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: "" });
    return JSON.parse(stdout);
  }

  const stores = path.join(place.home, ".local/state/rulesmith/checkpoints-v1");
  const store = () =>
    path.join(
      stores,
      fs.readdirSync(stores).find((name) => name !== ".gitignore"),
    );
  const before = (call, start) => send("PreToolUse", payloadOf(call), start);
  return { ...place, sh, send, before, agent, undo, stores, store };
}

const GIT_STATE = `git ls-files --stage -v; git symbolic-ref -q HEAD; git rev-parse -q --verify HEAD
git rev-parse -q --verify MERGE_HEAD; git for-each-ref refs/heads refs/tags; git stash list --format="%H %gs"`;

/** Each file's mode and bytes under these folders, and git's state in each repository among them. */
export function stateOf(place, ...folders) {
  const state = {};
  const visit = (folder) => {
    for (const name of fs.readdirSync(folder, "buffer")) {
      const file = Buffer.concat([Buffer.from(folder), Buffer.from("/"), name]);
      const key = file.toString("latin1").slice(place.home.length);
      const stats = fs.lstatSync(file);
      if (`${name}` === ".git") state[key] = place.sh(GIT_STATE, `${folder}`).stdout;
      else if (stats.isDirectory()) visit(file);
      else if (stats.isSymbolicLink()) state[key] = `-> ${fs.readlinkSync(file)}`;
      else state[key] = `${stats.mode.toString(8)} ${fs.readFileSync(file, "latin1")}`;
    }
  };
  for (const folder of [".", ...folders].map((each) => path.resolve(place.project, each)))
    if (fs.existsSync(folder)) visit(folder);
  return state;
}
