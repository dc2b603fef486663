import fs from "node:fs";
import path from "node:path";
import { CLIENTS } from "../../clients/index.ts";
import type { EventOf, SessionEvent, SessionReply } from "../../core/event.ts";
import type { Context } from "../../core/rule.ts";
import type { Env } from "../../core/workspace.ts";
import { writeCache } from "../../lib/cache.ts";
import { readEnd, readJson } from "../../lib/read.ts";
import type { Journal } from "../../state/journal.ts";
import { rulesmithIn } from "../../workspace/runtime.ts";
import { type Forge, forgesIn, latestOf, livePath } from "./state/paths.ts";

const HOST_FILE = "host.json";
/** A session that is sent back this often, and finishes no step, is stuck. */
const MAX_TRIES = 3;
const TRANSCRIPT_TAIL = 2_000_000;

/** Which sessions drive a forge, as its own commands have noted. */
interface Host {
  version: 1;
  /** Empty where the client does not tell its shell calls their session. */
  sessions: string[];
}

const readHost = (forge: Forge): Partial<Host> | undefined => readJson<Host>(path.join(forge.live, HOST_FILE));

/** Notes the session whose shell call this is as the one that hosts the forge. */
export function noteHost(forge: Forge, env: Env): void {
  const sessions = CLIENTS.flatMap(({ sessionVariable }) => (sessionVariable && env[sessionVariable]) || []);
  const host = readHost(forge);
  if (!host || (sessions.length && `${sessions}` !== `${host.sessions}`))
    writeCache(livePath(forge, HOST_FILE), JSON.stringify({ version: 1, sessions } satisfies Host));
}

export const forgetHost = (forge: Forge): void => fs.rmSync(path.join(forge.live, HOST_FILE), { force: true });

/** Sends a session back to work while the forge that it hosts is unfinished. */
export function holdSession(event: SessionEvent, { workspace }: Context, journal: Journal): SessionReply | undefined {
  const { session } = event;
  if (event.kind !== "stop" || !session || event.busy) return undefined;
  for (const forge of forgesIn(workspace.root).map(latestOf)) {
    const host = readHost(forge);
    const state = host && readJson<{ outcome: unknown; updated: string }>(forge.stateFile);
    if (!host || !state || state.outcome) continue;
    const holds = journal.read("forge-hold").filter((hold) => hold.forge === forge.name);
    const isHost = host.sessions?.length ? host.sessions.includes(session) : holds.length > 0 || mayHost(event, forge);
    const tries = holds.filter(({ updated }) => updated === state.updated).length + 1;
    if (!isHost || tries > MAX_TRIES + 1) continue;
    // This throws when the count cannot be kept, which would otherwise hold the session for ever.
    journal.append("forge-hold", { forge: forge.name, updated: state.updated });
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
  return undefined;
}

/** With no session on record, a transcript that never drove this forge shows a bystander. */
function mayHost({ transcript }: EventOf<"stop">, { name }: Forge): boolean {
  const tail = transcript && readEnd(transcript, "last", TRANSCRIPT_TAIL);
  if (!tail || tail.length === 0) return true;
  return tail.includes(`forge next ${name}`) || (tail.includes("forge start") && tail.includes(name));
}
