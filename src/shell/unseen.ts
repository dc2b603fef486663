import type { Call } from "../model/call.ts";

export const SEARCHERS = ["grep", "egrep", "fgrep", "zgrep", "ggrep", "ugrep", "rg", "ag", "ack"];
const QUIET = ["--quiet", "--count", "--count-matches", "--files-with-matches", "--files-without-match", "--files"];
/** These send what they read to standard output, and nowhere else. */
const FILTERS = [...SEARCHERS, "cat", "head", "tail", "cut", "tr", "sort", "uniq", "sed", "awk", "jq", "diff"];
const GIT_FILTERS = ["show", "diff", "log", "cat-file"];

export const searchesQuietly = (call: Call): boolean => SEARCHERS.includes(call.program) && call.has(...QUIET);

/** Whether a call neither shows nor sends what it is fed. */
export const keepsInputToItself = (call: Call): boolean =>
  ["wc", "md5", "source", ".", "ssh-add"].includes(call.program) ||
  call.program.endsWith("sum") ||
  searchesQuietly(call);

/** Whether all that a call reads goes to its standard output. Any redirect but of errors may lead it elsewhere. */
function onlyPrints({ program, subcommand = "", text, files }: Call): boolean {
  const filters = program === "git" ? GIT_FILTERS.includes(subcommand) : FILTERS.includes(program);
  return filters && !text.replaceAll("2>", "").includes(">") && files.every(({ access }) => access === "read");
}

/** Marks the last stages of a pipeline as unseen, if it ends in one that shows nothing. */
export function markUnseenStages(stages: Call[]): void {
  const last = stages.at(-1);
  if (!last || !(last.unseen || keepsInputToItself(last))) return;
  for (const stage of stages.slice(0, -1).reverse()) {
    if (!onlyPrints(stage)) return;
    stage.unseen = true;
  }
}
