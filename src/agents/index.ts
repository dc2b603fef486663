import type { Agent } from "./agent.ts";
import { claude } from "./claude/index.ts";

/** The first is the default. */
export const AGENTS: [Agent, ...Agent[]] = [claude];
