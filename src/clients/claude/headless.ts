import { shellQuote } from "../../analysis/bash/quote.ts";
import type { Action } from "../../core/action.ts";
import { unique } from "../../lib/list.ts";
import {
  type Access,
  type AgentFault,
  endedWith,
  guardCommand,
  type Headless,
  streamEvents,
  type Turn,
} from "../protocol/headless.ts";
import { Payload, PayloadError } from "../protocol/payload.ts";
import type { ProcessResult } from "../protocol/setup.ts";
import { actionsOfUse } from "./tools.ts";

const READ = ["Read", "Grep", "Glob"];
const RESEARCH = [...READ, "WebSearch", "WebFetch"];
const TOOLS: Record<Access, string[]> = {
  read: READ,
  research: RESEARCH,
  work: [...RESEARCH, "Bash", "Edit", "Write", "NotebookEdit", "Skill"],
};

interface Block {
  type?: string;
  id?: string;
  name?: string;
  input?: Record<string, string>;
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

interface StreamEvent {
  type?: string;
  message?: { content?: Block[] | string };
  subtype?: string;
  is_error?: boolean;
  terminal_reason?: string;
  api_error?: string;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  total_cost_usd?: number;
  permission_denials?: { tool_name: string }[];
}

const toolName = (grant: string): string => grant.replace(/\(.*/s, "");

export const claudeHeadless: Headless = {
  program: "claude",
  install: "npm install -g @anthropic-ai/claude-code",
  login: "claude auth login",
  loginArgs: ["auth", "status"],
  isLoggedIn: ({ status }) => status === 0,
  reportsCost: true,
  grantsByName: true,

  launch({ access, allowTools, rulesmith, budget, env }) {
    const granted = [...TOOLS[access], ...allowTools];
    const builtIn = unique(granted.map(toolName)).filter((name) => !name.startsWith("mcp__"));
    const hook = { type: "command", command: guardCommand(rulesmith, "PreToolUse"), timeout: 60, onFailure: "block" };
    // Given here, the hook holds even where the project's own settings are invalid or switch hooks off.
    const settings = { disableAllHooks: false, hooks: { PreToolUse: [{ hooks: [hook] }] } };
    return {
      args: [
        ...["-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
        ...["--permission-mode", access === "work" ? "acceptEdits" : "dontAsk"],
        ...["--settings", JSON.stringify(settings)],
        ...(budget === undefined ? [] : ["--max-budget-usd", Math.max(budget, 0.0001).toFixed(4)]),
        ...["--tools", builtIn.join(",")],
        ...["--allowedTools", granted.join(",")],
      ],
      // By default it retries a bad key for three minutes.
      env: { CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? "3" },
    };
  },

  skillCommand: (name, allowTools) =>
    `claude -p /${name} --permission-mode acceptEdits --allowedTools ${shellQuote([...TOOLS.work, ...allowTools].join(","))}`,

  read(answer, cwd): Turn {
    const events = streamEvents<StreamEvent>(answer.stdout);
    // Background work brings more than one result, and the last holds the totals.
    const result = events.findLast((event) => event.type === "result");
    const blocks = events.flatMap(({ message }) => (Array.isArray(message?.content) ? message.content : []));
    const calls = blocks.filter((block) => block.type === "tool_use");
    const failures = blocks
      .filter((block) => block.type === "tool_result" && block.is_error)
      .map((block) => ({ call: calls.find(({ id }) => id === block.tool_use_id), said: textOf(block.content) }));
    const missing = failures.flatMap(({ call, said }) => (/No such tool/i.test(said) && call?.name) || []);
    // Guard's own refusals are listed among the denials too, but only for tools that are granted.
    const denied = (result?.permission_denials ?? []).map((denial) => denial.tool_name);
    return {
      text: result?.result ?? "",
      fault: faultOf(answer, result),
      cost: result?.total_cost_usd,
      actions: calls.flatMap((call) => actionsOf(call, cwd)),
      refusedTools: unique([...missing, ...denied]).filter((name) => !TOOLS.work.includes(name)),
      fetchErrors: failures.flatMap(({ call, said }) =>
        call?.name === "WebFetch" ? [`${call.input?.url}: ${said}`] : [],
      ),
    };
  },
};

const textOf = (content: unknown): string => (typeof content === "string" ? content : JSON.stringify(content ?? ""));

/** Neither the exit status nor `subtype` can be trusted alone: an interrupt exits 0, and a 401 is a "success". */
function faultOf(answer: ProcessResult, result: StreamEvent | undefined): AgentFault | undefined {
  if (!result) return { kind: "transient", message: endedWith(answer) };
  const reason = result.terminal_reason ?? "completed";
  if (answer.status === 0 && !result.is_error && reason === "completed") return undefined;
  const message = result.errors?.join("; ") || result.result || `it ended as ${reason}`;
  if (reason === "budget_exhausted" || result.subtype === "error_max_budget_usd") return { kind: "budget", message };
  const status = result.api_error_status ?? 0;
  const lasting = result.api_error === "no_credential" || (status >= 400 && status < 500 && status !== 429);
  return { kind: lasting ? "lasting" : "transient", message };
}

function actionsOf(call: Block, cwd: string): Action[] {
  try {
    return actionsOfUse(new Payload(call), cwd, {});
  } catch (error) {
    // The client refuses a malformed call by itself.
    if (error instanceof PayloadError) return [];
    throw error;
  }
}
