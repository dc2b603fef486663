import fs from "node:fs";
import path from "node:path";
import { codeOf, UserError } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { MAX_ATTEMPTS, malformedTooOften, type ReplyReader, stepFailure } from "./step.ts";

/**
 * Hosted mode's record of which steps are out with the host, and how often each has been answered badly. Many
 * processes may use it at once. The caller keeps the replies, and knows which steps are pending.
 */
export interface Handouts {
  /** True for exactly one caller, who then prints the step. */
  handOut(id: string): boolean;
  /**
   * Gives the reply, or throws a `UserError` that asks for a corrected one. When the last attempt is bad too, `onFailure`
   * is called instead, and gives the command that tries the step again.
   */
  accept<Reply>(id: string, text: string, read: ReplyReader<Reply>, onFailure: (message: string) => string): Reply;
  /** Lets one step, or all, be handed out again. */
  recall(id?: string): void;
}

/** Nothing else may be kept in `folder`. */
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
    accept(id, text, read, onFailure) {
      // A ticket holds one mark for each bad reply.
      const attempt = (readText(ticket(id))?.length ?? 0) + 1;
      const parsed = read(text, attempt);
      if ("reply" in parsed) return parsed.reply;
      fs.mkdirSync(folder, { recursive: true });
      fs.appendFileSync(ticket(id), "x");
      if (attempt < MAX_ATTEMPTS) throw new UserError(`${parsed.problem}\nCorrect the reply, and submit ${id} again.`);
      const message = stepFailure(id, malformedTooOften(parsed.problem));
      throw new UserError(`${message}\nTo try again: ${onFailure(message)}`);
    },
    recall: (id) => fs.rmSync(id === undefined ? folder : ticket(id), { recursive: true, force: true }),
  };
}

export const notPending = (id: string, pending: string[]): UserError =>
  new UserError(`${id} is answered already, or is no step. Pending: ${pending.join(", ") || "none"}.`);
