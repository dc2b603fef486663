import { doomedBy } from "../../analysis/loss/doomed.ts";
import { whyNotSaved } from "../../analysis/loss/limits.ts";
import { askUnlessSaved } from "../../analysis/loss/outcome.ts";
import { stakeOf } from "../../analysis/loss/stake.lazy.ts";
import { changes } from "../../analysis/reach.ts";
import { actor, pathInWords } from "../../analysis/wording.ts";
import { type Call, callsBefore, type FileUse } from "../../core/call.ts";
import { type Context, defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { isWithin } from "../../workspace/paths.ts";
import { targetOf } from "./target.ts";

/** What the line first moves into a folder is deleted with it, and is still where it was. */
function movedInto(use: FileUse, call: Call | undefined): FileUse[] {
  const moves = call ? callsBefore(call).filter(({ program }) => program === "mv") : [];
  return moves
    .flatMap(({ files }) => files)
    .flatMap(({ path, source }) => (isKnown(source) && isWithin(path, use.path) ? { ...use, path: source } : []));
}

/** Git is not asked about an everyday overwrite, which a checkpoint holds whatever git says. */
function isEasilySaved(use: FileUse, context: Context): boolean {
  const { files } = doomedBy(use, context.workspace);
  return files.length <= 1 && files.every(({ path, stats }) => !whyNotSaved(path, stats, context));
}

export const uncommittedWork = defineRule({
  id: "files/uncommitted-work",
  summary:
    "Deleting or overwriting files may take work that git lacks. Guard saves it for `rulesmith undo`, and asks if it cannot.",
  instead: "Commit or move aside what matters first, or delete less at a time.",
  examples: {
    asks: ["mv .env src/ && rm -r src"],
    saves: ["rm -rf src", "rm notes.txt", "find . -name '*.txt' -delete"],
    passes: ["rm -rf node_modules", "rm -rf dist", "rm README.md", "find . -type d -empty -delete"],
  },
  checkFile: (use, context, call) => {
    // A pattern is judged as a whole, and git's own calls by the git pack.
    if (!changes(use) || use.keepsContent || (call && (call.program === "git" || !call.files.includes(use))))
      return "pass";
    if (use.edit && !["write", "delete"].includes(use.edit.kind)) return "pass";
    const { workspace } = context;
    if (use.access === "write" && isEasilySaved(use, context)) return "pass";
    // A recursive deletion anywhere else is another rule's business.
    if ((targetOf(use, workspace) ?? "project") !== "project") return "pass";
    if (call?.program === "find" && use.filtered && !use.names && call.args.includes("-empty")) return "pass";
    const verb = use.access === "delete" ? "delete" : "overwrite";
    const reason = `${actor(call)} would ${verb} uncommitted work in ${pathInWords(use.path, workspace)}`;
    const moved = use.access === "delete" ? movedInto(use, call).map((each) => stakeOf(each, context)) : [];
    // A secret file that the call names outright is the secrets pack's business.
    return askUnlessSaved(reason, workspace.root, stakeOf(use, context, { exceptSecretsNamed: true }), ...moved);
  },
});
