import fs from "node:fs";
import { extrasOf } from "../../clients/extras.ts";
import { CLIENTS, DEFAULT_CLIENT } from "../../clients/index.ts";
import { type Access, endedWith, type Headless, type Turn } from "../../clients/protocol/headless.ts";
import { UserError } from "../../lib/errors.ts";
import { type EndedProcess, type ProcessLimits, runProcess, runShell } from "../../lib/process.ts";
import { readText } from "../../lib/read.ts";
import { homeOf } from "../../lib/user-folders.ts";
import { lastJsonObject } from "./reply.ts";
import type { Step } from "./step.ts";

/** Who answers the steps: `--agent` and `--agent-command`. */
export interface AgentChoice {
  agent?: string;
  agentCommand?: string;
}

export interface RunOptions extends ProcessLimits {
  access: Access;
  allowTools?: string[];
  /** In US dollars, where the back end sees cost. */
  budget?: number;
}

/** An agent that this process can start. A hosted agent has no back end, and gets its steps through `Handouts`. */
export interface Backend {
  reportsCost: boolean;
  grantsByName: boolean;
  /** Throws a `UserError` when the agent or its login is missing. Spends nothing. */
  check(cwd: string): Promise<void>;
  run(step: Step, options: RunOptions): Promise<Turn>;
}

export const HOST = "host";
export const DEFAULT_AGENT = DEFAULT_CLIENT.name;
const CHECK_LIMIT_MS = 60_000;
/** A client's stream of events also holds every file and image that its agent read. */
const MAX_EVENTS = 16_000_000;
const NOT_STARTED = [126, 127];

/** The values that `--agent` takes. */
export const AGENT_CHOICES: string[] = [...CLIENTS.flatMap(({ name }) => (extrasOf(name).headless ? name : [])), HOST];

/** The back end that was chosen, or undefined for hosted mode. */
export function openBackend({ agent = DEFAULT_AGENT, agentCommand }: AgentChoice): Backend | undefined {
  if (agentCommand !== undefined) return commandBackend(agentCommand);
  if (agent === HOST) return undefined;
  const { headless } = extrasOf(agent);
  if (headless) return headlessBackend(headless);
  throw new UserError(`--agent takes ${AGENT_CHOICES.join(", ")}. For ${agent}, use --agent-command.`, 2);
}

/** The program and arguments that start this very copy of rulesmith. */
const ownCommand = (): string[] => [process.execPath, fs.realpathSync(process.argv[1] ?? ".")];

const outOfTime = (turn: Turn, { overran }: EndedProcess): Turn =>
  overran ? { ...turn, fault: { kind: "transient", message: overran } } : turn;

function headlessBackend(headless: Headless): Backend {
  const { program, reportsCost, grantsByName } = headless;
  return {
    reportsCost,
    grantsByName,
    async check(cwd) {
      const answer = await runProcess([program, ...headless.loginArgs], { cwd, timeLimitMs: CHECK_LIMIT_MS });
      if (NOT_STARTED.includes(answer.status ?? 0)) {
        const others = `or choose another agent with --agent or --agent-command`;
        throw new UserError(`\`${program}\` was not found on PATH. Install it (${headless.install}), ${others}.`);
      }
      if (!headless.isLoggedIn(answer, { env: process.env, home: homeOf(process.env), readText })) {
        throw new UserError(`\`${program}\` is not logged in. Run \`${headless.login}\`, then try again.`);
      }
    },
    async run({ workspace: cwd, prompt }, { access, allowTools = [], budget, ...limits }) {
      const { args, env } = headless.launch({ access, allowTools, budget, rulesmith: ownCommand(), env: process.env });
      const ended = await runProcess([program, ...args], {
        ...limits,
        cwd,
        env,
        input: prompt,
        maxOutput: MAX_EVENTS,
      });
      return outOfTime(headless.read(ended, cwd), ended);
    },
  };
}

function commandBackend(command: string): Backend {
  return {
    reportsCost: false,
    grantsByName: false,
    async check(cwd) {
      const program = /^\s*([\w./+@-]+)(?:\s|$)/.exec(command)?.[1];
      // Windows' `where` looks up only bare names.
      const onWindows = process.platform === "win32";
      if (!program || (onWindows && program.includes("/"))) return;
      const { status } = await runShell(`${onWindows ? "where" : "command -v --"} ${program}`, {
        cwd,
        timeLimitMs: CHECK_LIMIT_MS,
      });
      if (status !== 0) throw new UserError(`The agent \`${program}\` was not found. Fix --agent-command or PATH.`);
    },
    async run(step, limits) {
      // The step's file lies beside its folder, so that after a kill both are removed together.
      const env = { RULESMITH_STEP: `${step.workspace}.${step.id}.json` };
      try {
        fs.writeFileSync(env.RULESMITH_STEP, JSON.stringify(step, null, 2), { mode: 0o600 });
        const ended = await runShell(command, { ...limits, cwd: step.workspace, env, input: step.prompt });
        // Some agents print their own failure as JSON and exit 0.
        const failed = ended.status !== 0 || lastJsonObject(ended.stdout)?.is_error === true;
        const kind = NOT_STARTED.includes(ended.status ?? 0) ? "lasting" : "transient";
        const turn: Turn = { text: ended.stdout, fault: failed ? { kind, message: endedWith(ended) } : undefined };
        return outOfTime(turn, ended);
      } finally {
        fs.rmSync(env.RULESMITH_STEP, { force: true });
      }
    },
  };
}
