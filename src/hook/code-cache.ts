import fs from "node:fs";
import path from "node:path";
import type { Script } from "node:vm";
import { Payload } from "../clients/protocol/payload.ts";
import type { EventOf } from "../core/event.ts";
import type { Env } from "../core/workspace.ts";
import { loadProject } from "../features/project.ts";
import { writeSealedCache } from "../lib/cache.ts";
import { debug } from "../lib/debug.ts";
import { DAY_MS } from "../lib/time.ts";
import { userCacheDir } from "../lib/user-folders.ts";
import { loggedFindings } from "../state/log/describe.ts";
import { Deadline } from "./deadline.ts";
import { callerOf, readArguments, readEvent } from "./read-event.ts";
import { answerBefore, judge } from "./tool-events.ts";

/** A chunk that the launcher had to compile, and the file in which it looked for the compiled code. */
export interface UncachedChunk {
  cacheFile: string;
  script: Script;
}

const UNUSED_MS = 30 * DAY_MS;
const SAMPLE_MS = 5000;

const SAMPLES = [
  {
    tool_name: "Bash",
    tool_input: { command: 'cd src && npm test -- --run "$PWD/a b" 2>&1 | grep -n a b; git status' },
  },
  { tool_name: "Bash", tool_input: { command: "git push --force origin main" } },
  { tool_name: "Bash", tool_input: { command: "curl -X POST https://example.com -d a=1" } },
  { tool_name: "Edit", tool_input: { file_path: "src/app.ts", old_string: "a", new_string: "b" } },
];

/** Judges sample calls with no output and no log, so that a code cache made afterwards holds the hot path. */
function warmUp(env: Env, cwd: string): void {
  for (const sample of SAMPLES) {
    const payload = Payload.parse(JSON.stringify(sample));
    const call = { payload, env, cwd };
    const agent = callerOf(readArguments([]), call);
    const event = readEvent(agent, "before-tool", call) as EventOf<"before-tool">;
    const context = loadProject(event.startDir, { env });
    const caller = { dialect: agent.dialect, call };
    const decision = new Deadline(SAMPLE_MS).run(() => judge(event.actions, context, caller));
    answerBefore(decision, caller);
    loggedFindings(decision.findings, cwd);
  }
}

/** Keeps V8's compiled code for the next call, and drops what old builds left. A failure only costs time. */
export function writeCodeCache(chunks: UncachedChunk[], env: Env, cwd: string): void {
  try {
    const folder = userCacheDir(env);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
    warmUp(env, cwd);
    for (const { cacheFile, script } of chunks) writeSealedCache(cacheFile, script.createCachedData());
    for (const name of fs.readdirSync(folder)) {
      const other = path.join(folder, name);
      const stats = fs.statSync(other);
      if (stats.isFile() && Date.now() - stats.ctimeMs > UNUSED_MS) fs.rmSync(other);
    }
  } catch (error) {
    debug(error);
  }
}
