import { UserError } from "../../lib/errors.ts";
import type { Backend } from "../steps/backend.ts";
import { withReadOnlyModel } from "../steps/read-only.ts";
import { stepFailure } from "../steps/step.ts";
import type { GateContext } from "./gate/context.ts";
import { readerFor } from "./reply.ts";
import { type PromoteSession, pendingStep } from "./session.ts";
import { type PromoteStep, recordReply, stepFor } from "./steps.ts";

/** Has an agent answer every step of a session, and gives the cost in US dollars where the back end sees it. */
export function runHeadless(
  session: PromoteSession,
  backend: Backend,
  gate: GateContext,
  onStep: (step: PromoteStep) => void,
): Promise<number> {
  return withReadOnlyModel(backend, async (ask, folder) => {
    for (const batch of session.batches) {
      while (pendingStep(batch)) {
        const step = stepFor(batch, session, gate, folder);
        onStep(step);
        const asked = await ask(step, readerFor(batch, session.items));
        if ("reply" in asked) recordReply(asked.reply, batch, session, gate);
        // When only the step that fixes a reply fails, the first reply is used as it is.
        else if (batch.first) batch.second = {};
        else throw new UserError(`${stepFailure(step.id, asked.fault.message)}\nThe policy is unchanged.`);
      }
    }
  });
}
