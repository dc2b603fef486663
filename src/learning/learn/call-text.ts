import { isSecret } from "../../analysis/secret-files.ts";
import { type Action, toolName } from "../../core/action.ts";
import type { Project } from "../../core/project.ts";
import { clip, clipMiddle } from "../../lib/text.ts";
import { projectPath } from "../../workspace/paths.ts";
import { showAction } from "../promote/gate/runs.ts";
import type { Masker } from "./mask.ts";

/** Texts are masked at this length and cut shorter afterwards, so that no cut leaves half of a secret unmasked. */
const MAX_UNMASKED = 3000;
const MAX_COMMAND = 1200;
const MAX_OTHER = 240;

/** A copy, since a part of a string keeps the whole of it in memory. */
export const shortCopy = (text: string): string => Buffer.from(clipMiddle(text, MAX_UNMASKED)).toString();

function actionText(action: Action, project: Project): string {
  const { root } = project.workspace;
  if (action.kind === "tool") return `tool ${toolName(action)} ${JSON.stringify(action.input)}`;
  if (action.kind === "change" && isSecret(action.path, project)) return `write ${projectPath(action.path, root)}`;
  return showAction(action, root);
}

/** A call in words, not yet masked. */
export interface CallText {
  text: string;
  isCommand: boolean;
}

export const callText = (actions: Action[], project: Project): CallText => ({
  text: shortCopy(actions.map((action) => actionText(action, project)).join("\n")),
  isCommand: actions.some(({ kind }) => kind === "run"),
});

/** The same as it may be shown. A command gets more room, since any of its words may be what was wrong. */
export const maskedCall = ({ text, isCommand }: CallText, mask: Masker, most: number = MAX_COMMAND): string =>
  isCommand ? clipMiddle(mask(text), most) : clip(mask(text), Math.min(most, MAX_OTHER));
