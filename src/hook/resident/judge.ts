import { parentPort, Worker } from "node:worker_threads";
import { invocationOf } from "../invocation.ts";
import { respond } from "../respond.ts";
import { DECLINE, formatReply, type Request } from "./protocol.ts";
import { RESIDENT_FLAG } from "./start.ts";

// Calls are judged in a thread of their own, so that the main one can turn others away while one is slow.

/** About what a fresh process costs, so a longer wait gains nothing. */
const MAX_WAIT_MS = 80;
/** Small heaps keep the process's memory flat. A call that needs more ends the process, and is judged afresh. */
const HEAP = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 128 };

/** The thread's side. */
export function judgeRequests(launcher: string): void {
  parentPort?.on("message", async (request: Request) => {
    const { args, env, cwd, input, pid } = request;
    const invocation = invocationOf(launcher, args, `${process.pid}-${pid}`);
    const answer = await respond({ ...invocation, env, cwd, input: () => input, quickOnly: true });
    parentPort?.postMessage(answer ? formatReply(request, answer) : DECLINE);
  });
  parentPort?.postMessage("ready");
}

/** The main thread's side: gives each request its reply, one at a time. */
export class Judge {
  private readonly worker: Worker;
  private readonly waiting: (() => void)[] = [];
  /** Takes the thread's next message. */
  private receive: ((reply: string) => void) | undefined;

  constructor(launcher: string, onReady: () => void) {
    this.receive = onReady;
    this.worker = new Worker(launcher, { argv: ["hook", RESIDENT_FLAG], resourceLimits: HEAP });
    this.worker.on("exit", () => process.exit(1));
    this.worker.on("message", (reply: string) => {
      this.receive?.(reply);
      this.receive = undefined;
      this.waiting.shift()?.();
    });
  }

  get isBusy(): boolean {
    return this.receive !== undefined;
  }

  reply(request: Request): Promise<string> {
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
        resolve(DECLINE);
      }, MAX_WAIT_MS);
    });
  }
}
