import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { wordsIn } from "../../lib/text.ts";
import { splitWords } from "../../workspace/git/config-syntax.ts";
import { defaultBranch, HEADS } from "../../workspace/git/refs.ts";
import type { NestedCommand } from "../bash/frame.ts";
import { NO_BRANCH } from "./line/state.ts";

/** What a git call would print, for the everyday substitutions whose value Guard can know. */
export function gitOutput(call: Call): string | undefined {
  if (call.remote || !["branch", "rev-parse", "symbolic-ref"].includes(call.subcommand ?? "")) return undefined;
  const state = call.git;
  const { repo, branch, workspace } = state;
  const options = call.options.filter(({ name, global }) => !global && !/^(-q|--quiet|--verify)$/.test(name));
  const words = [call.subcommand, ...options.map(({ name }) => name), ...call.operands];
  switch (words.join(" ").replace(/ @$/, " HEAD")) {
    case "branch --show-current":
    case "symbolic-ref --short HEAD":
      return branch;
    case "rev-parse --abbrev-ref HEAD":
      return branch === NO_BRANCH ? "HEAD" : branch;
    case "symbolic-ref HEAD":
    case "rev-parse --symbolic-full-name HEAD":
      return branch === NO_BRANCH ? undefined : HEADS + branch;
    case "symbolic-ref refs/remotes/origin/HEAD":
      return originDefault(state, "refs/remotes/origin/");
    case "symbolic-ref --short refs/remotes/origin/HEAD":
    case "rev-parse --abbrev-ref origin/HEAD":
      return originDefault(state, "origin/");
    case "rev-parse --show-toplevel":
      return repo?.top;
    case "rev-parse --show-cdup":
      return repo && path.relative(workspace.realPath(call.cwd), repo.top).replace(/.$/, "$&/");
    case "rev-parse --git-dir":
    case "rev-parse --absolute-git-dir":
      return repo?.gitDir;
    case "rev-parse --git-common-dir":
      return repo?.commonDir;
    default:
      return undefined;
  }
}

function originDefault({ repo, workspace }: GitState, prefix: string): string | undefined {
  const branch = repo && defaultBranch(repo, "origin", workspace);
  return branch && prefix + branch;
}

/** An alias cannot hide one of git's own commands. These are the common ones, for which no config need be read. */
const BUILT_IN = wordsIn(
  `add am annotate apply bisect blame branch cat-file checkout cherry-pick clean clone commit config describe diff fetch
  filter-branch gc grep help init log ls-files ls-remote ls-tree merge merge-base mv prune pull push rebase reflog remote
  reset restore rev-list rev-parse revert rm shortlog show show-ref stage stash status submodule switch symbolic-ref tag
  worktree`,
);

/**
 * What a git alias stands for: other arguments for git, or a shell script with its arguments and folder.
 * `-C` is left out of the arguments, since `call.cwd` has it already.
 */
export function expandGitAlias(call: Call): NestedCommand[] | undefined {
  const name = call.subcommand;
  if (call.remote || !isKnown(name) || BUILT_IN.includes(name)) return undefined;
  const state = call.git;
  const alias = state.config(`alias.${name}`);
  if (!alias || alias === UNKNOWN) return undefined;

  const before: string[] = [];
  const rest = [...call.args];
  for (let word = rest.shift(); word !== undefined && word !== name; word = rest.shift()) {
    const option = /^(-[cC]|--(git-dir|work-tree|namespace|config-env))$/.test(word)
      ? [word, rest.shift() ?? ""]
      : [word];
    if (word !== "-C") before.push(...option);
  }
  const key = `git ${name}`;
  if (alias.startsWith("!"))
    return [{ script: `${alias.slice(1)} "$@"`, args: rest, cwd: state.repo?.top ?? call.cwd, key }];
  const words = splitWords(alias);
  // Git refuses an alias that leads straight back to itself.
  return words[0] === name ? undefined : [{ words: ["git", ...before, ...words, ...rest], key }];
}
