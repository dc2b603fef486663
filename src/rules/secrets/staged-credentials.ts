import path from "node:path";
import { textAt } from "../../analysis/file-text.ts";
import { fileChanges, predictAdd } from "../../analysis/git/add.ts";
import { pathInWords } from "../../analysis/wording.ts";
import { type Call, callsBefore } from "../../core/call.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context, Outcome } from "../../core/rule.ts";
import { committedText, readBlobs } from "../../workspace/git/blobs.ts";
import { credentialIn, isRead } from "./credential.ts";

/** Gives a file's text as the call will find it, if it is one that is looked at. */
function textReader(call: Call, context: Context): (file: string) => string {
  const { workspace } = context;
  const { written } = fileChanges(call.git);
  return (file) =>
    (isRead(file, context) && (written.has(file) ? textAt(file, call, workspace) : workspace.readText(file))) || "";
}

function finding(call: Call, file: string, after: string, context: Context): Outcome[] {
  const { workspace } = context;
  // Git is asked only about a file that holds a credential at all.
  if (!credentialIn({ path: file, before: "", after }, context)) return [];
  const found = credentialIn({ path: file, before: committedText(file, workspace) ?? "", after }, context);
  const { repo } = call.git;
  // A credential that moves with its file, or that a merge brings in, is in history already.
  // Only a part of it is searched for, since other users can see a command's arguments.
  const part = found?.value.match(/[^\s\\]{12}/g)?.findLast((each) => !each.includes("---")) ?? found?.value ?? "";
  const isIn = (commit: string) => repo && workspace.tryGit(repo, ["grep", "-qFe", part, commit]);
  if (!found || isIn("HEAD") || isIn("MERGE_HEAD")) return [];
  return [
    {
      verdict: "deny",
      reason: `git ${call.subcommand} would take a new credential (${found.kind}) in ${pathInWords(file, workspace)}:${found.line}`,
      instead: "Move the value to an ignored `.env`, read it from the environment, and stage the file again.",
      path: file,
      line: found.line,
    },
  ];
}

/** A denial for each file in which `git add` would stage a new credential. */
export function stagedCredentials(call: Call, context: Context): Outcome[] {
  const textOf = textReader(call, context);
  const holdsOne = (file: string) => Boolean(credentialIn({ path: file, before: "", after: textOf(file) }, context));
  return (predictAdd(call.git, holdsOne) ?? []).flatMap((file) => finding(call, file, textOf(file), context));
}

/** The same for the files that `git commit` would take: from the index, unless the line stages them anew. */
export function committedCredentials(call: Call, repo: GitRepo, all: string[], context: Context): Outcome[] {
  const files = all.filter((file) => isRead(file, context) && !file.includes("\n"));
  const stagesAnew =
    call.has("--all") || call.operands.length > 0 || callsBefore(call).some(({ subcommand }) => subcommand === "add");
  const names = files.map((file) => `:0:${path.relative(repo.top, file)}`);
  const texts = stagesAnew
    ? files.map(textReader(call, context))
    : readBlobs(repo, names, context.workspace).map((blob) => blob?.toString());
  return files.flatMap((file, at) => finding(call, file, texts[at] ?? "", context));
}
