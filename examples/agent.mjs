// Stands in for Claude Code, so that the guides need no login: `node agent.mjs 'COMMAND'`, at the root of a project.
// It calls the project's hooks, really runs the command unless they stop it, and prints what a model would read.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";

const SETTINGS = ".claude/settings.json";
const command = process.argv[2];
const cwd = process.cwd();
const call = { session_id: "guide", cwd, tool_name: "Bash", tool_input: { command }, tool_use_id: randomUUID() };

function stop(message) {
  console.error(message.trimEnd());
  process.exit(1);
}

/** Calls Guard's hook for an event, and gives its answer. */
function callHook(event, more) {
  const groups = JSON.parse(fs.readFileSync(SETTINGS, "utf8")).hooks?.[event] ?? [];
  const hook = groups.flatMap((group) => group.hooks).find((entry) => entry.command?.includes("rulesmith"));
  if (!hook) stop(`${SETTINGS} has no ${event} hook of Guard's. Run \`rulesmith init\`.`);
  const { status, stdout, stderr } = spawnSync("sh", ["-c", hook.command], {
    input: JSON.stringify({ ...call, hook_event_name: event, ...more }),
    env: { ...process.env, CLAUDE_PROJECT_DIR: cwd },
    encoding: "utf8",
  });
  if (status !== 0) stop(stderr);
  const answer = JSON.parse(stdout || "{}").hookSpecificOutput ?? {};
  if (answer.permissionDecision) stop(answer.permissionDecisionReason);
  return answer;
}

if (!command) stop("Give one command, in quotes.");
if (!fs.existsSync(SETTINGS)) stop(`There is no ${SETTINGS} here. Run \`rulesmith init\`, and stay at the root.`);

const before = callHook("PreToolUse");
const { status, stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], { encoding: "utf8" });
const after =
  status === 0
    ? callHook("PostToolUse", { tool_response: { stdout, stderr: "" } })
    : callHook("PostToolUseFailure", { error: `Exit code ${status}\n${stdout}` });
process.stdout.write(after.updatedToolOutput?.stdout ?? stdout);
for (const { additionalContext } of [before, after]) if (additionalContext) console.log(additionalContext);
process.exitCode = status;
