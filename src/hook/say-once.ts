import type { Dialect } from "../clients/protocol/dialect.ts";
import type { EventOf } from "../core/event.ts";
import type { Workspace } from "../core/workspace.ts";
import { withoutSources } from "../engine/overrides.ts";
import { shortHash } from "../lib/hash.ts";
import { Journal } from "../state/journal.ts";

/**
 * A project's install and a plugin or a person's install all see one call, and the client passes on what each says.
 * This dialect leaves out what another has said already. A denial or a question before the call is always given.
 */
export function sayingOnce(
  dialect: Dialect,
  event: EventOf<"before-tool" | "after-tool">,
  workspace: Workspace,
): Dialect {
  const { kind, callId, session, hook } = event;
  const isRepeat = (text: string): boolean => {
    if (!callId) return false;
    // One pack may reach two installs by different ways, which the message names.
    const key = shortHash(`${kind} ${callId} ${withoutSources(text)}`);
    return new Journal(workspace, session).isRepeat({ key, via: hook.id });
  };
  return {
    ...dialect,
    beforeTool: (objection, call) =>
      objection.verdict === "warn" && isRepeat(objection.text)
        ? (dialect.pass ?? {})
        : dialect.beforeTool(objection, call),
    afterTool: (objection, call) => (isRepeat(objection.text) ? {} : dialect.afterTool(objection, call)),
  };
}
