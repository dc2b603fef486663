import { parentPort, Worker } from "node:worker_threads";
import type { HookAnswer } from "../../clients/protocol/dialect.ts";
import { invocationOf } from "../invocation.ts";
import { respond } from "../respond.ts";
import type { Request } from "./protocol.ts";
import { RESIDENT_FLAG } from "./start.ts";

// Calls are judged in a thread of their own, so that the main one can turn others away while one is slow.

/** About what a fresh process costs, so a longer wait gains nothing. */
const MAX_WAIT_MS = 80;
/** Small heaps keep the process's memory flat. A call that needs more ends the process, and is judged afresh. */
const HEAP = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 128 };

/** The thread's side. */
export function judgeRequests(launcher: string): void {
  parentPort?.on("message", async (request: Request) => {
    const { args, env, cwd, input, id } = request;
    const invocation = invocationOf(launcher, args, `${process.pid}-${id}`);
    const answer = await respond({ ...invocation, env, cwd, input: () => input, quickOnly: true });
    parentPort?.postMessage(answer);
  });
  parentPort?.postMessage("ready");
}

/** The main thread's side: gives each request its answer, one at a time. */
export class Judge {
  private readonly worker: Worker;
  private readonly waiting: (() => void)[] = [];
  /** Takes the thread's next message. */
  private receive: ((answer?: HookAnswer) => void) | undefined;

  constructor(launcher: string, onReady: () => void) {
    this.receive = onReady;
    this.worker = new Worker(launcher, { argv: ["hook", RESIDENT_FLAG], resourceLimits: HEAP });
    this.worker.on("exit", () => process.exit(1));
    this.worker.on("message", (answer?: HookAnswer) => {
      this.receive?.(answer);
      this.receive = undefined;
      this.waiting.shift()?.();
    });
  }

  get isBusy(): boolean {
    return this.receive !== undefined;
  }

  answer(request: Request): Promise<HookAnswer | undefined> {
    return new Promise((resolve) => {
      const start = (): void => {
        this.receive = resolve;
        this.worker.postMessage(request);
      };
      if (!this.isBusy) return start();
      this.waiting.push(start);
      setTimeout(() => {
        if (!this.waiting.includes(start)) return;
        this.waiting.splice(this.waiting.indexOf(start), 1);
        resolve(undefined);
      }, MAX_WAIT_MS);
    });
  }
}
