import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../../lib/errors.ts";
import { untilInterrupted } from "../../lib/process.ts";
import { type Asked, askModel } from "./ask.ts";
import type { Backend } from "./backend.ts";
import type { ReplyReader, Step } from "./step.ts";

const TIME_LIMIT_MS = 15 * 60_000;

type Ask = <Reply>(step: Step, read: ReplyReader<Reply>) => Promise<Asked<Reply>>;

/**
 * Lets `work` put steps to a model that may only read, and gives their cost in US dollars. The steps run in an empty
 * folder: in the project, the agent would take the text under study for its own instructions.
 */
export async function withReadOnlyModel(
  backend: Backend,
  work: (ask: Ask, folder: string) => Promise<void>,
): Promise<number> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-steps-"));
  let cost = 0;
  const onCost = (dollars: number): void => {
    cost += dollars;
  };
  await untilInterrupted(async (signal) => {
    const ask: Ask = async (step, read) => {
      const asked = await askModel(backend, step, { access: "read", timeLimitMs: TIME_LIMIT_MS, signal, read, onCost });
      signal.throwIfAborted();
      return asked;
    };
    try {
      await work(ask, folder);
    } catch (error) {
      throw signal.aborted ? new UserError("Interrupted. The policy is unchanged.") : error;
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  });
  return cost;
}
