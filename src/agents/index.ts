import type { Agent } from "./agent.ts";

export const AGENTS: Agent[] = [];
