import fs from "node:fs";
import path from "node:path";
import { RUNTIME_ENTRY } from "../agents/setup.ts";
import { UserError } from "../model/errors.ts";
import type { Repo } from "../model/repo.ts";
import { isWithin } from "../repo/paths.ts";
import { shellQuote } from "../shell/quote.ts";
import type { Draft } from "./draft.ts";
import preCommit from "./templates/pre-commit.txt";
import prePush from "./templates/pre-push.txt";

const CHECKS = { "pre-commit": preCommit, "pre-push": prePush };
const BLOCK = /^# rulesmith: start\r?\n.*?^# rulesmith: end\r?\n/ms;
const NEW_HOOK = "#!/bin/sh\n# rulesmith: this file goes with `rulesmith uninstall`, unless you add to it.\n";
/** The opening lines that must stay first: the shebang, and the line by which older huskies run the file anew. */
const OPENING = /^(?:#!.*\n)?(?:\s*\. .*\/_\/husky\.sh.*\n)?/;

const asideOf = (hook: string): string => `${hook}-before-rulesmith`;
const callAside = (name: string): string =>
  `[ ! -x "$(dirname "$0")/${asideOf(name)}" ] || exec "$(dirname "$0")/${asideOf(name)}" "$@"\n`;

interface HookFolders {
  /** Where the checks belong. */
  folders: string[];
  husky?: string;
  /** A folder that git runs hooks from, but that other repositories share. */
  foreign?: string;
  /** The project's path within the checkout, where hooks start. */
  prefix: string;
}

function findFolders(repo: Repo): HookFolders | undefined {
  const facts = repo.git(repo.root, ["rev-parse", "--show-toplevel", "--git-common-dir", "--git-path", "hooks"]);
  if (!facts) return undefined;
  const [top = "", gitDir = "", active = ""] = facts
    .split("\n")
    .map((each) => repo.realPath(path.resolve(repo.root, each)));
  const prefix = path.relative(top, repo.realPath(repo.root));
  // Husky rewrites the folder that git runs, and calls the project's own scripts in the one above it.
  if (path.basename(active) === "_") return { folders: [path.dirname(active)], husky: path.dirname(active), prefix };
  if (!isWithin(active, top) && !isWithin(active, path.dirname(gitDir)))
    return { folders: [], foreign: active, prefix };
  const husky = path.join(top, ".husky");
  // Until the packages are installed, husky's scripts are there but git does not run them yet.
  if (active !== husky && repo.kindOf(husky) === "folder") return { folders: [active, husky], husky, prefix };
  return { folders: [active], prefix };
}

const isExecutable = (file: string): boolean => process.platform === "win32" || (fs.statSync(file).mode & 0o100) !== 0;

/** Whether lines can be added to this hook: a shell script of its own, which git does run. */
function takesLines(hook: string, bytes: Buffer, byHusky: boolean): boolean {
  const text = bytes.toString();
  const isShell = text.startsWith("#!") ? /^#!.*\b(ba|da|z|k)?sh\b.*\n/.test(text) : !text.includes("\0");
  return byHusky || (isShell && !fs.lstatSync(hook).isSymbolicLink() && isExecutable(hook));
}

export function putGitHooks(draft: Draft, repo: Repo): void {
  const found = findFolders(repo);
  if (!found) throw new UserError(`${repo.root} is not a git repository. Run \`git init\`, or leave out --git-hooks.`);
  if (found.foreign) {
    throw new UserError(
      `core.hooksPath names ${found.foreign}, which other repositories share, so rulesmith leaves it alone.\n` +
        "Give this one its own hooks with `git config core.hooksPath .githooks`, then try again.",
    );
  }
  for (const folder of found.folders) {
    for (const [name, template] of Object.entries(CHECKS)) {
      const hook = path.join(folder, name);
      const block = template
        .replaceAll("{{project}}", () => (found.prefix ? shellQuote(`./${found.prefix}`) : "."))
        .replaceAll("{{runtime}}", RUNTIME_ENTRY);
      const bytes = draft.bytes(hook);
      const text = bytes?.toString() ?? "";
      if (!bytes) {
        draft.put(hook, NEW_HOOK + block + (draft.bytes(asideOf(hook)) ? callAside(name) : ""), 0o755);
      } else if (BLOCK.test(text)) {
        if (!text.replaceAll("\r", "").includes(block))
          draft.put(
            hook,
            draft.text(hook)?.replace(BLOCK, () => block),
          );
        if (folder !== found.husky && !isExecutable(hook)) draft.makeExecutable(hook);
      } else if (takesLines(hook, bytes, folder === found.husky)) {
        // The check goes first, because a script may end in `exec` or `exit`.
        draft.put(
          hook,
          draft.text(hook)?.replace(OPENING, (opening) => opening + block),
        );
      } else {
        const wrapper = `${hook}-rulesmith`;
        draft.put(wrapper, NEW_HOOK + block + callAside(name), 0o755);
        draft.move(hook, asideOf(hook));
        draft.move(wrapper, hook);
      }
    }
  }
}

export function removeGitHooks(draft: Draft, repo: Repo): void {
  const found = findFolders(repo);
  if (!found) return;
  // Checks that were added before husky took over still lie in git's own folder.
  const standard = path.resolve(
    repo.root,
    repo.git(repo.root, ["rev-parse", "--git-common-dir"])?.trim() ?? "",
    "hooks",
  );
  for (const folder of new Set([...found.folders, repo.realPath(standard)])) {
    for (const name of Object.keys(CHECKS)) {
      const hook = path.join(folder, name);
      if (!BLOCK.test(draft.bytes(hook)?.toString() ?? "")) continue;
      const rest = draft.text(hook)?.replace(BLOCK, "") ?? "";
      if (rest.replaceAll("\r", "").replace(callAside(name), "") !== NEW_HOOK) draft.put(hook, rest);
      else if (draft.bytes(asideOf(hook))) draft.move(asideOf(hook), hook);
      else draft.put(hook, undefined);
    }
  }
}
