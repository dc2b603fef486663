import fs from "node:fs";
import type { Project } from "../../core/project.ts";
import { messageOf, UserError } from "../../lib/errors.ts";
import { readStart } from "../../lib/read.ts";
import { projectName } from "../../state/log/location.ts";
import { isCall } from "../../state/log/query.ts";
import { isEntry, type LogEntry, readLog } from "../../state/log/read.ts";
import { type PinnedRules, pinnedRules } from "../allow-advice.ts";
import { loadProject, orFallback } from "../project.ts";

/** One project's log, as a report takes it. */
export interface LogSource {
  project: string;
  entries: LogEntry[];
  /** The ids of the rules that are on. */
  rulesInForce: string[];
  pinned: PinnedRules;
  /** Calls that the log counts but does not list, as `log --json` does without `--all`. */
  unlisted: number;
}

const MAX_MEGABYTES = 400;
const FIX = "Give a project's folder, or a file made by `rulesmith log --all --json`.";

/** What `log --json` says of the project, besides its entries. */
export const describeProject = ({ workspace, rules, policy }: Project): Omit<LogSource, "entries" | "unlisted"> => ({
  project: projectName(workspace),
  rulesInForce: rules.all.map(({ id }) => id),
  pinned: pinnedRules(policy),
});

/** Reads a project's folder, or the output of `log --json`. */
export function readSource(location: string): LogSource {
  const stats = fs.statSync(location, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${location} does not exist. ${FIX}`, 2);
  if (stats.isDirectory()) {
    const project = orFallback(loadProject(location));
    return { ...describeProject(project), entries: readLog(project.workspace), unlisted: 0 };
  }
  if (stats.size > MAX_MEGABYTES << 20) {
    throw new UserError(
      `${location} is over ${MAX_MEGABYTES} MB. Split it with \`rulesmith log --since\` and \`--until\`.`,
      2,
    );
  }
  return parseExport(location);
}

function parseExport(file: string): LogSource {
  const refuse = (cause: string): UserError => new UserError(`${file} ${cause}. ${FIX}`, 2);
  let log: (Partial<LogSource> & { summary?: { calls?: number } }) | null;
  try {
    log = JSON.parse(readStart(file, MAX_MEGABYTES << 20));
  } catch (error) {
    throw refuse(`is not JSON: ${messageOf(error)}`);
  }
  if (!Array.isArray(log?.entries)) throw refuse("has no list of `entries`");
  const bad = log.entries.findIndex((entry) => !isEntry(entry));
  if (bad >= 0) throw refuse(`has an entry, number ${bad + 1}, that lacks its time, agent, verdict or subject`);

  // Release 0.1.0 did not name the project.
  const project = String(log.project ?? file.replace(/^.*[\\/]|\.json$/g, ""));
  const entries = log.entries.map(({ findings = [], saves = [], ...entry }) => ({
    ...entry,
    project: String(entry.project ?? project),
    findings,
    saves,
  }));
  const unlisted = Math.max(Number(log.summary?.calls) - entries.filter(isCall).length, 0) || 0;
  return {
    project,
    entries,
    rulesInForce: Array.isArray(log.rulesInForce) ? log.rulesInForce.map(String) : [],
    pinned: typeof log.pinned === "object" ? { ...log.pinned } : {},
    unlisted,
  };
}
