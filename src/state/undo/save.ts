import type { Call } from "../../core/call.ts";
import type { Loss } from "../../core/loss.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import { decisionOf } from "../../engine/decision.ts";
import { codeOf, messageOf } from "../../lib/errors.ts";
import { withEarlierParts } from "./earlier.ts";
import { planSaves } from "./plan.ts";
import { Unsavable } from "./unsavable.ts";
import { writeSave } from "./write.ts";

/** The question as it stands: undefined when nothing would be lost, and with `loss` only if that can be saved. */
export function assessLoss(finding: Finding, context: Context, call?: Call): Finding | undefined {
  if (!finding.loss) return finding;
  try {
    const loss = call
      ? withEarlierParts(narrowed(finding.loss, finding.path, call), call, context.workspace)
      : finding.loss;
    return planSaves(loss, context).length > 0 ? { ...finding, loss } : undefined;
  } catch (error) {
    return unsaved(finding, error);
  }
}

/** Saves what the call would discard. A save that fails becomes a question again. Only the hook calls this. */
export function saveForUndo(decision: Decision, context: Context): Decision {
  const { findings, saves, verdict } = decision;
  if (saves.length === 0) return decision;
  if (verdict === "deny") return { ...decision, saves: [] };
  try {
    const losses = saves.flatMap(({ loss }) => loss ?? []);
    const commands = [...new Set(saves.map(({ command, rule }) => command ?? rule))];
    for (const plan of planSaves({ kind: "several", losses }, context)) writeSave(plan, commands, context.workspace);
    return decision;
  } catch (error) {
    return decisionOf([...findings, ...saves.map((finding) => unsaved(finding, error))], { ...decision, saves: [] });
  }
}

/** `find -empty -delete` or `rm -r logs/$day` takes only some of what its path covers. */
function narrowed(loss: Loss, path: string | undefined, { files }: Call): Loss {
  const use = files.find((each) => each.path === path);
  const some = use !== undefined && (!isKnown(use.path) || use.glob || (use.filtered && !use.names));
  return loss.kind === "files" && some ? { ...loss, some } : loss;
}

function unsaved(finding: Finding, error: unknown): Finding {
  if (!(error instanceof Unsavable) && codeOf(error) === undefined) throw error;
  const reason = `${finding.reason}, and Guard cannot save it for undo: ${messageOf(error)}`;
  return { ...finding, reason, loss: undefined };
}
