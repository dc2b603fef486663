import type { Project } from "../../core/project.ts";
import type { Finding } from "../../core/verdict.ts";
import { UserError } from "../../lib/errors.ts";
import { afterPrefix } from "../../lib/text.ts";
import { protectedOn } from "../../rules/git/protected.ts";
import { protectedPush } from "../../rules/git/protected-push.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { HEADS } from "../../workspace/git/refs.ts";

/** `<local ref> <local id> <remote ref> <remote id>`. The first is as the person typed it, and may hold spaces. */
const UPDATE = /^.+ ([0-9a-f]+) (\S+) [0-9a-f]+$/;

/** Judges the lines that git hands a pre-push hook. */
export function scanPush(input: string, remote: string, context: Project): Finding[] {
  const { workspace } = context;
  if (!context.rules.all.includes(protectedPush)) return [];
  const guarded = protectedOn(remote, findGitRepo(workspace.root, workspace), context);
  const lines = input.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).flatMap((line) => {
    const [, id, ref] = UPDATE.exec(line) ?? [];
    if (!id)
      throw new UserError(`--pre-push reads the lines that git gives a pre-push hook, and this is not one: ${line}`, 2);
    const branch = afterPrefix(HEADS, ref);
    if (!branch || !guarded.includes(branch)) return [];
    const deletes = /^0+$/.test(id);
    const finding: Finding = {
      verdict: "deny",
      rule: protectedPush.id,
      reason: `this push would ${deletes ? "delete" : "update"} ${branch}, a protected branch`,
      instead:
        "Push another branch, and open a pull request.\nA person who means this very push can add --no-verify in their own terminal.",
      // Git does not say how the push was spelt, so an exception must name its plainest form.
      command: `git push ${remote} ${deletes ? ":" : ""}${branch}`,
    };
    return context.rules.adjust(finding, context.workspace) ?? [];
  });
}
