import path from "node:path";
import { quoted } from "../../src/analysis/bash/quote.ts";
import { BIN, writeFiles } from "./scratch.ts";

export const POLICY = ".rulesmith/policy.yaml";
/** Where the sessions ran. */
export const RECORDED = "/Users/ana/shop";
export const REFUSED = { is_error: true, content: "The user doesn't want to proceed with this tool use." };
export const BLOCKED = { is_error: true, content: "PreToolUse:Bash hook error" };
export const failed = (output) => ({ is_error: true, content: `Exit code 1\n${output}` });

let made = 0;
const message = (type, content, more = {}) => ({ type, message: { content }, ...more });

export const typed = (text, more) => message("user", text, more);

/** A call and its result, as Claude Code records them. */
export function used(name, input, result = { content: "ok" }) {
  const id = `toolu_${made++}`;
  return [
    message("assistant", [{ type: "tool_use", id, name, input }]),
    message("user", [{ type: "tool_result", tool_use_id: id, ...result }]),
  ];
}

export const bash = (command, result) => used("Bash", { command }, result);

/** Writes each list of entries as one session, later than the one before, and gives their folder. */
export function writeSessions(place, sessions, { daysAgo = 1, folder = path.join(place.root, `past-${made++}`) } = {}) {
  for (const entries of sessions) {
    const sessionId = `session-${made++}`;
    const lines = entries.flat(2).map((entry) => {
      const timestamp = new Date(Date.now() - daysAgo * 86_400_000 + made++ * 1000).toISOString();
      return typeof entry === "string" ? entry : JSON.stringify({ sessionId, cwd: RECORDED, timestamp, ...entry });
    });
    writeFiles(folder, { [`${sessionId}.jsonl`]: lines.join("\n") });
  }
  return folder;
}

/** Three sessions, in each of which these commands ran. */
export const thrice = (...commands) => [1, 2, 3].map(() => commands.map((command) => bash(command)));

/** Runs `learn … --json`, which must succeed. */
export function learn(place, ...args) {
  const { status, stdout, stderr } = place.rulesmith(["learn", ...args, "--json"]);
  if (status !== 0) throw new Error(`learn exited ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

export const verdictOf = (place, command) => JSON.parse(place.rulesmith(["check", "--json", command]).stdout).verdict;

/** Runs the CLI on a terminal, on which `keys` are typed before the input ends. Gives what was shown. */
export function onTerminal(place, args, keys, env = {}) {
  const command = ["node", BIN, ...args];
  const words =
    process.platform === "darwin" ? ["/dev/null", ...command] : ["-c", command.map(quoted).join(" "), "/dev/null"];
  return place.run("script", ["-q", ...words], { input: keys, env: { NO_COLOR: "1", ...env }, timeout: 60_000 }).stdout;
}
