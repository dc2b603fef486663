import { setTimeout as sleep } from "node:timers/promises";
import type { AgentFault, Turn } from "../../clients/protocol/headless.ts";
import type { Backend, RunOptions } from "./backend.ts";
import RETRY from "./retry.md";
import { fillPrompt, MAX_ATTEMPTS, malformedTooOften, type ReplyReader, type Step } from "./step.ts";

export interface AskOptions<Reply> extends RunOptions {
  read: ReplyReader<Reply>;
  /** Told of each attempt's cost as soon as it is known, whether or not the step succeeds. */
  onCost?(cost: number): void;
  /** Makes the step's folder fresh again, after an agent failed part of the way through. */
  reset?(): Promise<void>;
}

/** `turns` are the attempts whose work is in the step's folder. */
export type Asked<Reply> = { reply: Reply; turns: Turn[] } | { fault: AgentFault };

const PAUSE_MS = 400;

/** Puts one step to a model. A malformed reply gets its error back and a transient fault is retried, a few times. */
export async function askModel<Reply>(backend: Backend, step: Step, options: AskOptions<Reply>): Promise<Asked<Reply>> {
  let { prompt } = step;
  let { budget } = options;
  let turns: Turn[] = [];
  for (let attempt = 1; ; attempt++) {
    const turn = await backend.run({ ...step, prompt }, { ...options, budget });
    if (turn.cost) options.onCost?.(turn.cost);
    if (budget !== undefined) budget -= turn.cost ?? 0;
    const isLast = attempt === MAX_ATTEMPTS;

    if (turn.fault) {
      options.signal?.throwIfAborted();
      if (turn.fault.kind !== "transient" || isLast) return { fault: turn.fault };
      await sleep(PAUSE_MS * attempt ** 2, undefined, { signal: options.signal });
      await options.reset?.();
      prompt = step.prompt;
      turns = [];
    } else {
      turns.push(turn);
      const parsed = options.read(turn.text, attempt);
      if ("reply" in parsed) return { reply: parsed.reply, turns };
      if (isLast) return { fault: { kind: "lasting", message: malformedTooOften(parsed.problem) } };
      prompt = fillPrompt(RETRY, { prompt: step.prompt, problem: parsed.problem, reply: turn.text.slice(-4000) });
    }
    if (budget !== undefined && budget <= 0) return { fault: { kind: "budget", message: "the money ran out" } };
  }
}
