import type { Answer } from "../agents/dialect.ts";
import { Fields } from "../agents/fields.ts";
import { loggedFindings } from "../guard/log/describe.ts";
import type { EventOf } from "../model/event.ts";
import { loadProject } from "../project/open.ts";
import { Deadline } from "./deadline.ts";
import help from "./help.txt";
import { callerOf, readArguments, readEvent } from "./read-event.ts";
import { respond } from "./respond.ts";
import { readInput, writeAll } from "./stdio.ts";
import { answerBefore, judge } from "./tool-events.ts";

/** Well under the 60 seconds that `init` gives each client, and enough for a machine under heavy load. */
const DEADLINE_MS = 25_000;
/** Clients send the payload at once, so a long wait for it means that it is not coming. */
const INPUT_MS = 8000;

/** The agent may have deleted the folder that it stands in. */
function ownDir(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD ?? "/";
  }
}

function send({ stdout, stderr, code = 0 }: Answer): number {
  writeAll(1, stdout);
  writeAll(2, stderr);
  return code;
}

/**
 * `rulesmith hook [EVENT] [--agent NAME]`: a payload on stdin, and the answer in the caller's dialect.
 * It gives the exit code, or hands it to `exit` as soon as the answer is out.
 */
export async function main(args: string[], exit?: (code: number) => never): Promise<number> {
  if (args.includes("--help") || args.includes("-h")) return send({ stdout: help });
  const deadline = new Deadline(DEADLINE_MS);
  const input = (): string => readInput(new Deadline(INPUT_MS));
  const finish = exit && ((answer: Answer) => exit(send(answer)));
  return send(await respond(readArguments(args), { input, deadline, finish, env: process.env, cwd: ownDir() }));
}

const SAMPLES = [
  { tool_name: "Bash", tool_input: { command: 'cd src && npm test -- --run "$PWD/a b" 2>&1 | tail -n 5; git status' } },
  { tool_name: "Bash", tool_input: { command: "git push --force origin main" } },
  { tool_name: "Edit", tool_input: { file_path: "src/app.ts", old_string: "a", new_string: "b" } },
];

/** Judges sample calls with no output and no log, so that a code cache made afterwards holds the hot path. */
export async function warmUp(): Promise<void> {
  const cwd = ownDir();
  for (const sample of SAMPLES) {
    const payload = Fields.parse(JSON.stringify(sample));
    const call = { payload, env: process.env, cwd };
    const agent = callerOf(readArguments([]), call);
    const event = readEvent(agent, "before-tool", call) as EventOf<"before-tool">;
    const context = await loadProject(event.startDir);
    const caller = { dialect: agent.dialect, call };
    const decision = new Deadline(DEADLINE_MS).run(() => judge(event.actions, context, caller));
    answerBefore(decision, caller);
    loggedFindings(decision.findings, cwd);
  }
}
