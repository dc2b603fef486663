import { changes, reaches } from "../../analysis/reach.ts";
import { isSecret, namesSecret } from "../../analysis/secret-files.ts";
import { actor, pathInWords } from "../../analysis/wording.ts";
import { type Call, callsBefore, type FileUse } from "../../core/call.ts";
import { type Context, defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { inProject, isTemp } from "../../workspace/places.ts";
import { filesUnder } from "../../workspace/walk.ts";

function wasMovedAway(file: string, call: Call | undefined): boolean {
  const earlier = call ? callsBefore(call).flatMap(({ files }) => files) : [];
  const last = earlier.findLast((use) => use.path === file && changes(use));
  return last?.access === "delete" && last.keepsContent === true;
}

/** What exists on another machine cannot be seen. A deletion there shows that the agent expects the file. */
const remoteSecrets = (use: FileUse, context: Context): string[] =>
  use.access === "delete" && namesSecret(use, context, true) ? [use.path] : [];

/** The existing secrets that a write or a deletion lands on. */
function localSecrets(use: FileUse, context: Context): string[] {
  const { workspace } = context;
  if (!isKnown(use.path) || use.glob) return [];
  if (use.names && inProject(use.path, workspace)) {
    return [...filesUnder(use.path, workspace)].filter(
      (file) => isSecret(file, context) && reaches(use, file, workspace),
    );
  }
  // A write goes through a link, and a deletion does not.
  const named = use.access === "write" ? namesSecret(use, context) : isSecret(use.path, context);
  return named && workspace.kindOf(use.path) === "file" ? [use.path] : [];
}

export const overwrite = defineRule({
  id: "secrets/overwrite",
  summary: "A secret file is not in git, so deleting or overwriting it loses it for good.",
  instead: "Append to it, or write to a file of another name and let the user merge the two.",
  remote: true,
  examples: {
    asks: ["rm .env", "cp .env.example .env", "echo A=1 > .env", "rm -f .env*", { write: ".env", after: "A=1\n" }],
    passes: [
      "echo A=1 >> .env",
      "cp .env.example .env.local",
      "cp -n .env.example .env",
      "[ -f .env ] || cp .env.example .env",
      "mv .env .env.bak && cp .env.example .env",
    ],
  },
  checkFile: (use, context, call) => {
    if (!changes(use) || use.keepsContent) return "pass";
    const { workspace } = context;
    const secrets = call?.remote ? remoteSecrets(use, context) : localSecrets(use, context);
    const verb = use.access === "delete" ? "delete" : "overwrite";
    return secrets
      .filter((file) => !isTemp(file, workspace) && !wasMovedAway(file, call))
      .map((file) => ({
        verdict: "ask",
        reason: `${actor(call)} would ${verb} ${pathInWords(file, workspace)}, a secret file`,
        path: file,
      }));
  },
});
