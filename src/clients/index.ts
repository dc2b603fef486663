import { claude } from "./claude/index.ts";
import type { Client } from "./client.ts";
import { cline } from "./cline/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { droid } from "./droid.ts";
import { gemini } from "./gemini/index.ts";
import { kilo } from "./kilo.ts";
import { opencode } from "./opencode/index.ts";
import { pi } from "./pi/index.ts";
import { qwen } from "./qwen.ts";

/** The client that is meant where none is named. */
export const DEFAULT_CLIENT: Client = claude;

export const CLIENTS: Client[] = [claude, codex, gemini, copilot, opencode, cursor, qwen, pi, cline, kilo, droid];

export const findClient = (name: string): Client | undefined => CLIENTS.find((client) => client.name === name);
