import type { Project } from "../../core/project.ts";
import { UserError } from "../../lib/errors.ts";
import type { Backend } from "../steps/backend.ts";
import { withReadOnlyModel } from "../steps/read-only.ts";
import { stepFailure } from "../steps/step.ts";
import { type Proposer, pendingStep, type Session } from "./session.ts";

/** Has an agent answer every step of a session, and gives the cost in US dollars where the back end sees it. */
export function runHeadless<Own extends Session, Reply>(
  proposer: Proposer<Own, Reply>,
  session: Own,
  backend: Backend,
  project: Project,
  onStep: (batch: Own["batches"][number]) => void,
): Promise<number> {
  return withReadOnlyModel(backend, async (ask, folder) => {
    for (const batch of session.batches) {
      while (pendingStep(batch)) {
        const step = proposer.stepFor(batch, session, project, folder);
        onStep(batch);
        const asked = await ask(step, proposer.readerFor(batch, session));
        if ("reply" in asked) proposer.recordReply(asked.reply, batch, session, project);
        // When only the step that fixes a reply fails, the first reply is used as it is.
        else if (batch.first) batch.second = {};
        else throw new UserError(`${stepFailure(step.id, asked.fault.message)}\nThe policy is unchanged.`);
      }
    }
  });
}
