import type { Call } from "../core/call.ts";
import { isKnown } from "../core/unknown.ts";
import { byName } from "../lib/table.ts";
import type { Analysis } from "./analyze.ts";
import { changes } from "./reach.ts";

type Test = (call: Call) => boolean;

const always: Test = () => true;

/** A word that cannot be worked out could be the very option that writes. */
const without =
  (writes: RegExp): Test =>
  ({ args }) =>
    args.every((word) => isKnown(word) && !writes.test(word));

const lists =
  (...actions: string[]): Test =>
  ({ operands: [action = ""] }) =>
    actions.includes(action);

const GIT = byName<Test>({
  "status blame annotate rev-parse rev-list ls-files ls-tree ls-remote cat-file describe shortlog": always,
  "merge-base name-rev for-each-ref show-ref check-ignore check-attr count-objects version help": always,
  "diff show log grep diff-tree diff-index diff-files range-diff": without(/^(--output|--open-files|-O)/),
  "branch tag": (call) => call.operands.length === 0 || call.has("--list"),
  stash: lists("list", "show"),
  worktree: lists("list"),
  remote: lists("", "show", "get-url"),
  reflog: lists("", "show"),
  submodule: lists("", "status"),
  config: (call) => call.has("--get", "--get-all", "--list"),
});

/** The programs that change no file, but for what the analysis already lists among their uses of files. */
const PROGRAMS = byName<Test>({
  "cd pushd popd pwd echo printf true false : test [ [[ sleep export set unset read exit wait type which": always,
  "ls cat head tail wc nl tac cut tr paste column comm diff cmp od hexdump strings jq grep egrep fgrep": always,
  "stat du df basename dirname realpath readlink date seq whoami id uname hostname printenv ps pgrep lsof": always,
  "md5sum sha1sum sha256sum shasum": always,
  // What these run is a call of its own.
  "timeout nice command": without(/^$/),
  env: without(/^(-S|--split-string)/),
  rg: without(/^--(pre|hostname-bin)/),
  "sort tree": without(/^(-\w*o|--o|--compress)/),
  uniq: ({ operands }) => operands.length < 2,
  find: without(/^-(delete|fprint|fls)/),
  sed: (call) => !call.has("--file", "--expression") && /^[\d,$;p ]+$/.test(call.operands[0] ?? ""),
  git: (call) => GIT.get(call.subcommand ?? "")?.(call) === true,
});

/**
 * The clients' own tools that leave the project's files alone. A subagent's calls reach the hook one by one, but the
 * commands in a skill do not.
 */
const QUIET_TOOL =
  /^(glob|ls|list(_directory)?|web_?(fetch|search)|google_web_search|todo_?(write|read)|write_todos|update_plan|toolsearch|agent|task(create|update|list|get|output)?|bashoutput|askuserquestion|ask_user|question|(enter|exit)planmode|report_intent|structuredoutput)$/i;

/** Whether a call changes no file other than those among its uses of files. */
export const onlyReads = (call: Call): boolean =>
  call.program === "" || (!call.script && PROGRAMS.get(call.program)?.(call) === true);

/** Whether an action is known to change no file and nothing in git. What is not known counts as a change. */
export function isReadOnly({ calls, files, tool, unparsed, failures, limit }: Analysis): boolean {
  if (unparsed.length > 0 || failures.length > 0 || limit !== undefined) return false;
  if (tool && (tool.server !== undefined || !QUIET_TOOL.test(tool.name))) return false;
  return !files.some(changes) && calls.every((call) => onlyReads(call) && !call.files.some(changes));
}
