import fs from "node:fs";
import path from "node:path";
import { addedTexts } from "../../analysis/edit.ts";
import { insertionBy } from "../../analysis/insertions.lazy.ts";
import { publishedFiles } from "../../analysis/mcp/mcp.lazy.ts";
import { baseProgram } from "../../analysis/programs/interpreters.ts";
import { isSecret } from "../../analysis/secret-files.ts";
import { type Credential, newCredential } from "../../analysis/secrets/credentials.lazy.ts";
import { pathInWords } from "../../analysis/wording.ts";
import { toolName } from "../../core/action.ts";
import { type Context, defineRule, type Outcome, type TextChange } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { inProject, isTemp } from "../../workspace/places.ts";
import { RUNTIME_DIR } from "../../workspace/runtime.ts";

/** A larger file is data or generated, and reading it would slow every call that touches it. */
const MAX_BYTES = 1 << 20;
/** Any credential holds such a run, or is in a URL. Most edits have none, and need no closer look. */
const MAY_HOLD_ONE = /(?=[\w+/-]{16})(?:[\w+/-]{0,30}\d|[\w+/-]{0,30}[A-Z]{2})|:\/\/\S*@/;
const EDITORS = ["sed", "gsed", "perl", "jq", "yq", "python", "node"];

/** Whether a file's text is looked at. A secret file is stopped by its name instead. */
export function isRead(file: string, context: Context): boolean {
  if (isSecret(file, context) || isWithin(file, path.join(context.workspace.root, RUNTIME_DIR))) return false;
  return context.workspace.kindOf(file) !== "file" || fs.statSync(file).size <= MAX_BYTES;
}

/** Whether the file could be committed: git does not ignore it, or it is in a project that has no git yet. */
function mayBeCommitted(file: string, { workspace }: Context): boolean {
  const repo = findGitRepo(path.dirname(file), workspace);
  if (!repo) return inProject(file, workspace);
  return workspace.tryGit(repo, ["check-ignore", "--quiet", "--", workspace.realPath(file)]) === undefined;
}

export function credentialIn(change: TextChange, context: Context): Credential | undefined {
  const { after } = change;
  return MAY_HOLD_ONE.test(after) && !after.includes("\0") ? newCredential(change, context) : undefined;
}

const denial = (place: string, { kind }: Credential) =>
  ({ verdict: "deny", reason: `${place} gets a credential (${kind}), and git does not ignore that file` }) as const;

function written(change: TextChange, context: Context): Outcome {
  const found = credentialIn(change, context);
  if (!found || !mayBeCommitted(change.path, context)) return "pass";
  return { ...denial(`${pathInWords(change.path, context.workspace)}:${found.line}`, found), line: found.line };
}

export const credential = defineRule({
  id: "secrets/credential",
  summary: "A credential in a file that git does not ignore is one commit from being published.",
  instead:
    "Keep the value in an ignored `.env`, and read it from the environment. In a test or a doc, use a placeholder such as `YOUR_TOKEN`.",
  exceptBy: ["path"],
  examples: {
    denies: ['P=Horse9-Battery7; echo "postgres://app:$P@db.acme.io/app" > src/db.txt'],
    passes: [
      'P=Horse9-Battery7; echo "DATABASE_URL=postgres://app:$P@db.acme.io/app" >> .env',
      { write: "src/db.ts", after: "connect(process.env.DATABASE_URL);\n" },
      { write: "README.md", after: "Set GH_TOKEN=ghp_YOUR_TOKEN\n" },
    ],
  },
  programs: { includes: (program) => EDITORS.includes(baseProgram(program)) },
  suspects: () => false,
  check(call, context) {
    if (!MAY_HOLD_ONE.test([...call.args, call.stdin].join("\n"))) return "pass";
    const { workspace } = context;
    const { text: after, files } = insertionBy(call);
    return files
      .filter((file) => isKnown(file) && !isTemp(file, workspace) && isRead(file, context))
      .flatMap((file) => {
        const found = credentialIn({ path: file, before: workspace.readText(file) ?? "", after }, context);
        return found && mayBeCommitted(file, context)
          ? { ...denial(pathInWords(file, workspace), found), path: file }
          : [];
      });
  },
  // A secret file's text is never kept for a look afterwards, so only an edit that is known beforehand is judged.
  checkFile({ edit, path: file }, context) {
    if (!edit || !isKnown(file) || !isSecret(file, context) || !findGitRepo(path.dirname(file), context.workspace))
      return "pass";
    const outcome = written(
      { path: file, before: context.workspace.readText(file) ?? "", after: addedTexts(edit).join("\n") },
      context,
    );
    return typeof outcome === "string"
      ? outcome
      : {
          verdict: "deny",
          reason: `git does not ignore ${pathInWords(file, context.workspace)}, and this puts a credential in it`,
          instead: "Add it to .gitignore first.",
        };
  },
  checkTool: (tool, context) =>
    (tool.server ? publishedFiles(tool) : []).flatMap(({ path: name, text }): Outcome[] => {
      const file = path.resolve(context.workspace.root, name);
      const found = credentialIn({ path: file, before: "", after: text }, context);
      const what = found
        ? `a credential (${found.kind}) in ${name}:${found.line}`
        : isSecret(file, context) && `${name}, a secret file`;
      return what
        ? [{ verdict: "deny", reason: `${toolName(tool)} would publish ${what}`, path: file, line: found?.line }]
        : [];
    }),
  watchesText: (file, context) => !isTemp(file, context.workspace) && isRead(file, context),
  checkText: written,
});
