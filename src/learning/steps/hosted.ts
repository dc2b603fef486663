import fs from "node:fs";
import path from "node:path";
import { codeOf } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { MAX_ATTEMPTS, type ReplyReader } from "./step.ts";

/** With no attempts left, the step has failed. */
export type Taken<Reply> = { reply: Reply } | { problem: string; attemptsLeft: number };

/**
 * Hosted mode's record of which steps are out with the host, and how often each has been answered badly. Many
 * processes may use it at once. The caller keeps the replies, and knows which steps are pending.
 */
export interface Handouts {
  /** True for exactly one caller, who then prints the step. */
  handOut(id: string): boolean;
  /** Reads a reply. After a bad one the step stays out, so that the host can submit again. */
  take<Reply>(id: string, text: string, read: ReplyReader<Reply>): Taken<Reply>;
  /** Lets one step, or all, be handed out again. */
  recall(id?: string): void;
}

/** `folder` is the desk's alone. */
export function openHandouts(folder: string): Handouts {
  const ticket = (id: string): string => path.join(folder, encodeURIComponent(id));
  return {
    handOut(id) {
      fs.mkdirSync(folder, { recursive: true });
      try {
        fs.writeFileSync(ticket(id), "", { flag: "wx" });
        return true;
      } catch (error) {
        if (codeOf(error) === "EEXIST") return false;
        throw error;
      }
    },
    take(id, text, read) {
      // A ticket holds one mark for each bad reply.
      const attempt = (readText(ticket(id))?.length ?? 0) + 1;
      const parsed = read(text, attempt);
      if ("reply" in parsed) return parsed;
      fs.mkdirSync(folder, { recursive: true });
      fs.appendFileSync(ticket(id), "x");
      return { problem: parsed.problem, attemptsLeft: Math.max(0, MAX_ATTEMPTS - attempt) };
    },
    recall: (id) => fs.rmSync(id === undefined ? folder : ticket(id), { recursive: true, force: true }),
  };
}
