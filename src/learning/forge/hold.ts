import fs from "node:fs";
import path from "node:path";
import { CLIENTS } from "../../clients/index.ts";
import type { EventOf, SessionReply } from "../../core/event.ts";
import type { Env, Workspace } from "../../core/workspace.ts";
import { writeCache } from "../../lib/cache.ts";
import { readEnd, readJson } from "../../lib/read.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { type Forge, forgesIn, livePath } from "./state/paths.ts";

const HOST_FILE = "host.json";
/** A session that is sent back this often, and finishes no step, is stuck. */
const MAX_TRIES = 3;
const TRANSCRIPT_TAIL = 2_000_000;

interface Host {
  version: 1;
  /** Empty where the client does not tell its shell calls their session. */
  sessions: string[];
  tries: number;
  /** When the state had last changed, as of the last try. */
  seen?: string;
}

const readHost = (forge: Forge): Partial<Host> | undefined => readJson<Host>(path.join(forge.live, HOST_FILE));

const writeHost = (forge: Forge, host: Partial<Host>): boolean =>
  writeCache(livePath(forge, HOST_FILE), JSON.stringify({ version: 1, sessions: [], tries: 0, ...host }));

/** Notes the session whose shell call this is as the one that hosts the forge. */
export function noteHost(forge: Forge, env: Env): void {
  const sessions = CLIENTS.flatMap(({ sessionVariable }) => (sessionVariable && env[sessionVariable]) || []);
  const host = readHost(forge);
  if (!host || (sessions.length && `${sessions}` !== `${host.sessions}`)) writeHost(forge, { sessions });
}

export const forgetHost = (forge: Forge): void => fs.rmSync(path.join(forge.live, HOST_FILE), { force: true });

/** Sends a session back to work while the forge that it hosts is unfinished. */
export function holdSession(event: EventOf<"stop">, workspace: Workspace): SessionReply {
  const { session } = event;
  if (!session || event.busy) return {};
  for (const forge of forgesIn(workspace.root)) {
    const host = readHost(forge);
    const state = host && readJson<{ outcome: unknown; updated: string }>(forge.stateFile);
    if (!host || !state || state.outcome) continue;
    const sessions: string[] = host.sessions?.length ? host.sessions : mayHost(event, forge) ? [session] : [];
    if (!sessions.includes(session)) continue;

    const tries = state.updated === host.seen ? (host.tries ?? 0) + 1 : 1;
    // A count that cannot be kept would hold the session for ever.
    if (!writeHost(forge, { sessions, tries, seen: state.updated }) || tries > MAX_TRIES + 1) continue;
    const command = (verb: string): string => `\`${rulesmithIn(workspace.root)} forge ${verb} ${forge.name}\``;
    if (tries > MAX_TRIES)
      return { notice: `The forge ${forge.name} is making no progress. To go on: ${command("resume")}` };
    return {
      sendBack: [
        `The forge ${forge.name} is not finished, and nobody is to be asked whether to continue.`,
        `Submit any replies that you hold, then run ${command("next")} and give each step to a fresh subagent.`,
        `If it says "wait" while no subagent is running, run ${command("resume")}.`,
        `Only if the user has told you to stop, run ${command("stop")}.`,
      ].join("\n"),
    };
  }
  return {};
}

function rulesmithIn(root: string): string {
  const runtime = `${GUARD_DIR}/runtime/rulesmith.cjs`;
  return fs.existsSync(path.join(root, runtime)) ? `node ${runtime}` : "rulesmith";
}

/** With no session on record, a transcript that never drove this forge shows a bystander. */
function mayHost({ transcript }: EventOf<"stop">, { name }: Forge): boolean {
  const tail = transcript && readEnd(transcript, "last", TRANSCRIPT_TAIL);
  if (!tail || tail.length === 0) return true;
  return tail.includes(`forge next ${name}`) || (tail.includes("forge start") && tail.includes(name));
}
