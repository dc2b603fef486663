import type { Call } from "../../core/call.ts";
import type { DraftCall, DraftUse } from "./frame.ts";
import type { Sources } from "./output-flow.ts";
import type { ShellState } from "./state.ts";

export const SEARCHERS = ["grep", "egrep", "fgrep", "zgrep", "ggrep", "ugrep", "rg", "ag", "ack"];
const QUIET = ["--quiet", "--count", "--count-matches", "--files-with-matches", "--files-without-match", "--files"];
/** These send what they read to standard output, and nowhere else. */
const FILTERS = [...SEARCHERS, "cat", "head", "tail", "cut", "tr", "sort", "uniq", "sed", "awk", "jq", "diff"];
/** These also print what they read. The empty name stands for `$(< file)`. */
const PASS_TEXT_ON = ["", "xargs", "echo", "printf", "base64", "envsubst"];
const GIT_FILTERS = ["show", "diff", "log", "cat-file"];

export const searchesQuietly = (call: Call): boolean => SEARCHERS.includes(call.program) && call.has(...QUIET);

/** Whether a call neither shows nor sends what it is fed. */
export const hidesItsInput = (call: Call): boolean =>
  ["wc", "md5", "source", ".", "ssh-add"].includes(call.program) ||
  call.program.endsWith("sum") ||
  searchesQuietly(call);

/** Whether all that a call reads goes to its standard output. Any redirect but of errors may lead it elsewhere. */
export function onlyPrints({ program, subcommand = "", text, files }: Call): boolean {
  const filters = program === "git" ? GIT_FILTERS.includes(subcommand) : FILTERS.includes(program);
  return filters && !text.replaceAll("2>", "").includes(">") && files.every(({ access }) => access === "read");
}

/** Marks the output of a pipeline's last stages as hidden, if it ends in one that shows nothing. */
export function markHiddenStages(stages: DraftCall[]): void {
  const last = stages.at(-1);
  if (!last || !(last.outputHidden || hidesItsInput(last))) return;
  for (const stage of stages.slice(0, -1).reverse()) {
    if (!onlyPrints(stage)) return;
    stage.outputHidden = true;
  }
}

/** What these calls read goes into the shell's variables, where nobody sees it until it is printed. */
export function loadedBy(inputs: DraftCall[]): DraftUse[] {
  if (!inputs.every((call) => onlyPrints(call) || PASS_TEXT_ON.includes(call.program))) return [];
  const read = inputs.flatMap(({ files }) => files).filter(({ access }) => access === "read");
  for (const file of read) file.access = "copy";
  return read;
}

/** The files whose text a call prints from a variable. */
export function printedFrom(call: Call, given: Sources, state: ShellState): DraftUse[] {
  if (call.program === "echo" || call.program === "printf") return given.files;
  const listsAll = call.program === "printenv" || (call.program === "env" && call.operands.length === 0);
  const names = call.operands.length > 0 ? call.operands : Object.keys(call.env);
  return listsAll ? names.flatMap((name) => state.sourcesOf(name).files ?? []) : [];
}
