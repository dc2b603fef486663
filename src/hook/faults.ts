import { PayloadError } from "../clients/protocol/payload.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import { DeadlineError } from "./deadline.ts";

function causeAndFix(error: unknown): [string, string] {
  const message = messageOf(error).replace(/\.$/, "");
  if (error instanceof PayloadError)
    return [
      `the hook's payload is malformed: ${message}`,
      "If the client was just updated, ask the user to update rulesmith and run `rulesmith init`. `rulesmith doctor` tests the hook.",
    ];
  if (error instanceof DeadlineError)
    return [
      message,
      "Try again, in smaller steps. If it keeps happening, ask the user to run `rulesmith doctor`, and to look for a slow `git status` or a slow pattern in the policy.",
    ];
  if (error instanceof UserError) return [message, "Ask the user to fix that; `rulesmith doctor` tests the hook."];
  return [
    `it failed with "${message}"`,
    "Ask the user to run `rulesmith doctor`, and `rulesmith init` to restore the runtime. If it keeps happening, it is a bug in rulesmith.",
  ];
}

/** Why a call that Guard could not judge is stopped, or was left unchecked, and the fix. */
export function explainFault(error: unknown, done: boolean): string {
  const [cause, fix] = causeAndFix(error);
  const opening = done
    ? "⚠️ The call ran, but rulesmith could not check what it wrote"
    : "❌ Blocked: rulesmith could not judge this call";
  return `${opening}, because ${cause}.\n${fix}`;
}
