import { claude } from "./claude/index.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode/index.ts";

/** The first is the default. */
export const CLIENTS: [Client, ...Client[]] = [claude, codex, gemini, copilot, opencode];

export const findClient = (name: string): Client | undefined => CLIENTS.find((client) => client.name === name);
