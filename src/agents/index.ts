import type { Agent } from "./agent.ts";
import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { gemini } from "./gemini/index.ts";
import { opencode } from "./opencode/index.ts";

/** The first is the default. */
export const AGENTS: [Agent, ...Agent[]] = [claude, codex, gemini, copilot, opencode];

export const findAgent = (name: string): Agent | undefined => AGENTS.find((agent) => agent.name === name);
