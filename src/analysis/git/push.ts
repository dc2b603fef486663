import type { Call } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { unique } from "../../lib/list.ts";
import { afterPrefix } from "../../lib/text.ts";
import { readConfig } from "../../workspace/git/config.ts";
import { isTrue } from "../../workspace/git/config-syntax.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { resolveIn } from "../../workspace/paths.ts";
import { NO_BRANCH } from "./line/state.ts";
import { inScratchRepo, isScratchFolder } from "./scratch.ts";

export interface Push {
  remote: string;
  forced: boolean;
  /** The remote's branches that it would change. A name may hold `UNKNOWN` parts. */
  targets: Target[];
}

interface Target {
  branch: string;
  deletes: boolean;
}

export const isPush = (call: Call): boolean =>
  call.subcommand === "push" ? !call.has("--dry-run") : call.subcommand === "subtree" && call.operands[0] === "push";

/** Where a push would land, worked out as git does from its words, the config and the current branch. */
export function predictPush(state: GitState): Push {
  const { call } = state;
  const [named, ...words] = call.operands.slice(call.subcommand === "subtree" ? 1 : 0);
  const remote = named ?? call.values("--repo").at(-1) ?? defaultRemote(state);
  const mirrors = call.has("--mirror") || isTrue(state.config(`remote.${remote}.mirror`));
  const refspecs = mirrors ? [`+${HEADS}*`] : call.has("--all") ? [`${HEADS}*`] : refspecsOf(words, remote, state);
  const prunes = mirrors || call.has("--prune");
  const left = refspecs.flatMap((refspec) => afterPrefix("^", refspec) ?? []);
  const targets = refspecs
    .flatMap((refspec) => targetsOf(afterPrefix("+", refspec) ?? refspec, remote, prunes, state))
    .filter(
      ({ branch }) => !left.some((pattern) => [branch, HEADS + branch].some((name) => mapName(name, pattern, "*"))),
    );
  return { remote, targets, forced: call.has("--force") || refspecs.some((refspec) => refspec.startsWith("+")) };
}

/** A push between two repositories in temp folders, neither of which the project has anything to do with. */
export function staysInScratch(state: GitState, { remote }: Push): boolean {
  const { call, workspace } = state;
  if (!inScratchRepo(state)) return false;
  const url = (remoteUrl(state, remote) ?? (remote.includes("/") ? remote : UNKNOWN)).replace(/^file:\/\//, "");
  if (/^[^/]*:/.test(url)) return false;
  const folder = resolveIn(call.cwd, url);
  const projectConfig = readConfig(findGitRepo(workspace.root, workspace), workspace);
  return (
    isScratchFolder(folder, workspace) && !projectConfig.some(([key, value]) => /url$/.test(key) && value === folder)
  );
}

const remoteUrl = (state: GitState, remote: string): string | undefined =>
  state.config(`remote.${remote}.pushurl`) ?? state.config(`remote.${remote}.url`);

const defaultRemote = (state: GitState): string =>
  state.config(`branch.${state.branch}.pushRemote`) ??
  state.config("remote.pushDefault") ??
  state.config(`branch.${state.branch}.remote`) ??
  "origin";

const pushesToUpstream = (state: GitState): boolean =>
  ["upstream", "tracking"].includes(state.config("push.default") ?? "");

function refspecsOf(words: string[], remote: string, state: GitState): string[] {
  const configured = state.configValues(`remote.${remote}.push`);
  if (words.length === 0) {
    // In `git push $ARGS`, the one word may hold the remote and a branch.
    if (remote === UNKNOWN && !state.call.has("--tags")) return [UNKNOWN, ...defaultRefspecs(state)];
    if (state.call.has("--tags", "--delete")) return [];
    return configured.length > 0 ? configured : defaultRefspecs(state);
  }
  return words.flatMap((word, index) => {
    if (word === "tag" || words[index - 1] === "tag") return [];
    if (state.call.has("--delete")) return `:${word}`;
    return "+^".includes(word.charAt(0)) || word.includes(":") || word.includes("*")
      ? word
      : withMappedDestination(word, configured, state);
  });
}

function defaultRefspecs(state: GitState): string[] {
  const { branch } = state;
  const mode = state.config("push.default");
  if (mode === "matching") return [":"];
  if (mode === "nothing" || branch === NO_BRANCH) return [];
  const upstream = pushesToUpstream(state) ? state.config(`branch.${branch}.merge`) : undefined;
  return [`${HEADS}${branch}:${upstream ?? HEADS + branch}`];
}

/** A branch that is named with no destination still follows `remote.*.push` and `push.default=upstream`. */
function withMappedDestination(word: string, configured: string[], state: GitState): string {
  const name = afterPrefix(HEADS, word) ?? afterPrefix("heads/", word) ?? word;
  if (!state.hasRef(HEADS + name)) return word;
  for (const refspec of configured) {
    const [, force, source = "", destination = ""] = /^(\+?)(.*):(.+)/.exec(refspec) ?? [];
    const mapped = mapName(HEADS + name, source, destination);
    if (mapped) return `${force}${word}:${mapped}`;
  }
  const upstream = pushesToUpstream(state) ? state.config(`branch.${name}.merge`) : undefined;
  return upstream ? `${word}:${upstream}` : word;
}

function targetsOf(refspec: string, remote: string, prunes: boolean, state: GitState): Target[] {
  if (refspec.startsWith("^")) return [];
  if (refspec === ":") return patternTargets(`${HEADS}*`, `${HEADS}*`, remote, prunes, state);
  const colon = refspec.lastIndexOf(":");
  const source = colon < 0 ? refspec : refspec.slice(0, colon);
  const destination = refspec.slice(colon + 1);
  if (source.includes("*")) return patternTargets(source, destination, remote, prunes, state);
  const branch = colon < 0 ? sourceBranch(source, state) : branchOf(destination);
  return branch ? [{ branch, deletes: source === "" }] : [];
}

function sourceBranch(source: string, state: GitState): string | undefined {
  if (source === "HEAD" || source === "@") return state.branch;
  const isOther = ["refs/tags/", "refs/remotes/"].some((place) => state.hasRef(place + source));
  return isOther && !state.hasRef(HEADS + source) ? undefined : branchOf(source);
}

function branchOf(ref: string): string | undefined {
  const branch = afterPrefix(HEADS, ref) ?? afterPrefix("heads/", ref);
  if (!ref.includes("/")) return ref;
  return branch ?? (/^(refs|tags)\/[^\0]/.test(ref) ? undefined : ref.replace(/^refs\//, ""));
}

function patternTargets(
  source: string,
  destination: string,
  remote: string,
  prunes: boolean,
  state: GitState,
): Target[] {
  const branches = (refs: (string | undefined)[]) => refs.flatMap((ref) => afterPrefix(HEADS, ref) ?? []);
  // The branches of a repository that cannot be seen may be any.
  if (!state.repo || !isKnown(source)) {
    return branches([destination.replace(/^(refs\/)?\*/, `${HEADS}*`).replace("*", UNKNOWN)]).map((branch) => ({
      branch,
      deletes: false,
    }));
  }
  const updated = branches(state.refs("refs/").map((ref) => mapName(ref, source, destination)));
  const tracking = `refs/remotes/${remote}/`;
  const onRemote = prunes ? state.refs(tracking).map((ref) => ref.replace(tracking, HEADS)) : [];
  const pruned = branches(onRemote.filter((ref) => mapName(ref, destination, source)));
  return unique([...updated, ...pruned])
    .filter((branch) => branch !== "HEAD")
    .map((branch, index) => ({ branch, deletes: index >= updated.length }));
}

/** The name that a refspec `from:to` gives to `name`, if it matches. Each side may hold one `*`. */
function mapName(name: string, from: string, to: string): string | undefined {
  const [start = "", end] = from.split("*");
  if (end === undefined) return name === from ? to : undefined;
  if (!name.startsWith(start) || !name.endsWith(end) || name.length < start.length + end.length) return undefined;
  return to.replace("*", () => name.slice(start.length, name.length - end.length));
}
