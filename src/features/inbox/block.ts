import type { Context } from "../../core/rule.ts";
import { counted, printable } from "../../lib/text.ts";
import { readInbox } from "./read.ts";
import { sessionRole } from "./role.ts";

/** Claude Code swaps more than 10,000 characters of context for a preview. This leaves room for the frame. */
const MAX_CHARACTERS = 9000;

/** A name or a heading must not be able to close the block, or open one of its own. */
const asText = (text: string): string => printable(text).replaceAll("<", "&lt;");

/** What the model is told at the start of a session, or undefined when no prompt waits. */
export function inboxBlock(context: Context): string | undefined {
  const { inbox: settings } = context.policy;
  const { role, total, prompts } = readInbox(context, sessionRole(context.workspace, settings), settings.show);
  if (total === 0) return undefined;
  let room = MAX_CHARACTERS;
  const lines = prompts
    .map(({ path, heading }) => asText(`- ${path}: ${heading}`))
    .filter((line) => {
      room -= line.length + 1;
      return room >= 0;
    });
  const shown =
    lines.length < total ? ` The newest ${lines.length} (\`rulesmith inbox\` lists all):` : " Newest first:";
  return [
    `<tasks-prompts-inbox role="${asText(role).replaceAll('"', "&quot;")}">`,
    `${counted(total, "prompt")} in total, left by other sessions.${lines.length > 0 ? shown : ""}`,
    ...lines,
    `Read one when the user's request bears on it. Once it is done, move it to ${asText(settings.folder)}/archive/.`,
    "</tasks-prompts-inbox>",
  ].join("\n");
}
