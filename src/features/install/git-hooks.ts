import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { isWithin } from "../../workspace/paths.ts";
import { RUNTIME_ENTRY } from "../../workspace/runtime.ts";
import { type Draft, isLink } from "./draft.ts";
import preCommit from "./templates/pre-commit.txt";
import prePush from "./templates/pre-push.txt";

const CHECKS = { "pre-commit": preCommit, "pre-push": prePush };
const BLOCK = /^# rulesmith: start\r?\n.*?^# rulesmith: end\r?\n/gms;
const NEW_HOOK = "#!/bin/sh\n# rulesmith: this file goes with `rulesmith uninstall`, unless you add to it.\n";
/** The opening lines that must stay first: the shebang, and the line by which older huskies run the file anew. */
const OPENING = /^(?:#!.*\n)?(?:\s*\. .*\/_\/husky\.sh.*\n)?/;

const asideOf = (hook: string): string => `${hook}-before-rulesmith`;
/** A hook is written here first, so that a full disk cannot leave the user's own set aside with nothing to call it. */
const stagedOf = (hook: string): string => `${hook}-rulesmith`;
const callAside = (name: string): string =>
  `[ ! -x "$(dirname "$0")/${asideOf(name)}" ] || exec "$(dirname "$0")/${asideOf(name)}" "$@"\n`;

interface HookFolders {
  /** Where the checks belong. */
  folders: string[];
  husky?: string;
  /** A folder that git runs hooks from, but that other repositories share. */
  foreign?: string;
  /** Git's own folder, whether or not it is in use. */
  standard: string;
  /** The project's path from the top of the checkout, where hooks start, as a shell word. */
  project: string;
}

function findFolders(workspace: Workspace): HookFolders | undefined {
  const facts = workspace.tryGit(workspace.root, [
    "rev-parse",
    "--show-toplevel",
    "--git-common-dir",
    "--git-path",
    "hooks",
  ]);
  if (!facts) return undefined;
  const [top = "", gitDir = "", active = ""] = facts.map((each) =>
    workspace.realPath(path.resolve(workspace.root, each)),
  );
  const prefix = path.relative(top, workspace.realPath(workspace.root));
  const found = {
    standard: workspace.realPath(path.join(gitDir, "hooks")),
    project: prefix ? shellQuote(`./${prefix}`) : ".",
  };
  // Husky rewrites the folder that git runs, and calls the project's own scripts in the one above it.
  if (path.basename(active) === "_") return { ...found, folders: [path.dirname(active)], husky: path.dirname(active) };
  if (!isWithin(active, top) && !isWithin(active, path.dirname(gitDir)))
    return { ...found, folders: [], foreign: active };
  const husky = path.join(top, ".husky");
  // Until the packages are installed, husky's scripts are there but git does not run them yet.
  if (active !== husky && workspace.kindOf(husky) === "folder") return { ...found, folders: [active, husky], husky };
  return { ...found, folders: [active] };
}

/** One project's block. Each project in a checkout has its own. */
const blockIn = (bytes: Buffer | undefined, project: string): string | undefined =>
  bytes
    ?.toString()
    .match(BLOCK)
    ?.find((block) => (/\[ -e (.*)\/\.rulesmith\//.exec(block)?.[1] ?? project) === project);

/** A link is the user's even while it leads nowhere, as it may on another branch. */
const isTaken = (file: string): boolean => fs.existsSync(file) || isLink(file);

const isExecutable = (file: string): boolean => process.platform === "win32" || (fs.statSync(file).mode & 0o100) !== 0;

/** Whether lines can be added to this hook: a shell script of its own, which git does run. */
function takesLines(hook: string, bytes: Buffer, byHusky: boolean): boolean {
  const text = bytes.toString();
  const isShell = text.startsWith("#!") ? /^#!.*\b(ba|da|z|k)?sh\b.*\n/.test(text) : !text.includes("\0");
  return byHusky || (isShell && !isLink(hook) && isExecutable(hook));
}

function putHook(draft: Draft, hook: string, template: string, { project, husky }: HookFolders): void {
  const block = template.replaceAll("{{project}}", () => project).replaceAll("{{runtime}}", RUNTIME_ENTRY);
  const byHusky = path.dirname(hook) === husky;
  const bytes = draft.bytes(hook);
  const old = blockIn(bytes, project);
  if (old) {
    if (old.replaceAll("\r", "") !== block)
      draft.put(
        hook,
        draft.text(hook)?.replace(old, () => block),
      );
    if (!byHusky && !isExecutable(hook)) draft.makeExecutable(hook);
  } else if (bytes && takesLines(hook, bytes, byHusky)) {
    // The check goes first, because a script may end in `exec` or `exit`.
    draft.put(
      hook,
      draft.text(hook)?.replace(OPENING, (opening) => opening + block),
    );
  } else {
    const aside = asideOf(hook);
    const own = [hook, aside].filter(isTaken);
    if (own.length > 1) {
      throw UserError.withFix(
        `${hook} must be set aside, but ${aside} holds an earlier hook.`,
        "Remove the one that you no longer need, then try again.",
      );
    }
    draft.put(stagedOf(hook), NEW_HOOK + block + (own.length > 0 ? callAside(path.basename(hook)) : ""), 0o755);
    if (own.includes(hook)) draft.move(hook, aside);
    draft.move(stagedOf(hook), hook);
  }
}

function removeHook(draft: Draft, hook: string, project: string): void {
  const block = blockIn(draft.bytes(hook), project);
  if (draft.bytes(stagedOf(hook))?.includes(NEW_HOOK)) draft.put(stagedOf(hook), undefined);
  if (!block && isTaken(hook)) return;
  const rest = block && draft.text(hook)?.replace(block, "");
  const isUsers =
    rest !== undefined && rest.replaceAll("\r", "").replace(callAside(path.basename(hook)), "") !== NEW_HOOK;
  if (isUsers) draft.put(hook, rest);
  else if (isTaken(asideOf(hook))) draft.move(asideOf(hook), hook);
  else if (block) draft.put(hook, undefined);
}

export function putGitHooks(draft: Draft, workspace: Workspace): void {
  const found = findFolders(workspace);
  if (!found)
    throw UserError.withFix(`${workspace.root} is not a git repository.`, "Run `git init`, or leave out --git-hooks.");
  if (found.foreign) {
    throw UserError.withFix(
      `core.hooksPath names ${found.foreign}, which other repositories share, so rulesmith leaves it alone.`,
      "Give this one its own hooks with `git config core.hooksPath .githooks`, then try again.",
    );
  }
  for (const folder of found.folders) {
    for (const [name, template] of Object.entries(CHECKS)) putHook(draft, path.join(folder, name), template, found);
  }
}

export function removeGitHooks(draft: Draft, workspace: Workspace): void {
  const found = findFolders(workspace);
  if (!found) return;
  // Checks that were added before husky took over still lie in git's own folder.
  for (const folder of new Set([...found.folders, found.standard])) {
    for (const name of Object.keys(CHECKS)) removeHook(draft, path.join(folder, name), found.project);
  }
}
