import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../../lib/errors.ts";
import { askModel } from "../steps/ask.ts";
import type { Backend } from "../steps/backend.ts";
import { untilInterrupted } from "../steps/process.ts";
import type { GateContext } from "./gate/context.ts";
import { readerFor } from "./reply.ts";
import { type Batch, type PromoteSession, pendingStep } from "./session.ts";
import { type PromoteStep, recordReply, stepFor } from "./steps.ts";

const TIME_LIMIT_MS = 15 * 60_000;
const UNCHANGED = "The policy is unchanged.";

/** Has an agent answer every step of a session, and gives the cost in US dollars where the back end sees it. */
export async function runHeadless(
  session: PromoteSession,
  backend: Backend,
  gate: GateContext,
  onStep: (step: PromoteStep) => void,
): Promise<number> {
  // In the project itself, the agent would take the prose for its own instructions.
  const stepFolder = fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-promote-"));
  let cost = 0;
  const answer = async (batch: Batch, signal: AbortSignal): Promise<void> => {
    const step = stepFor(batch, session, gate, stepFolder);
    onStep(step);
    const asked = await askModel(backend, step, {
      access: "read",
      timeLimitMs: TIME_LIMIT_MS,
      signal,
      read: readerFor(batch, session.items),
      onCost: (dollars) => {
        cost += dollars;
      },
    });
    signal.throwIfAborted();
    if ("reply" in asked) recordReply(asked.reply, batch, session, gate);
    // A second chance that comes to nothing leaves the first reply standing.
    else if (batch.first) batch.second = {};
    else throw new UserError(`The agent could not do step ${step.id}: ${asked.fault.message}\n${UNCHANGED}`);
  };
  try {
    await untilInterrupted(async (signal) => {
      try {
        for (const batch of session.batches) while (pendingStep(batch)) await answer(batch, signal);
      } catch (error) {
        throw signal.aborted ? new UserError(`Interrupted. ${UNCHANGED}`) : error;
      }
    });
    return cost;
  } finally {
    fs.rmSync(stepFolder, { recursive: true, force: true });
  }
}
