import type { Project } from "../../core/project.ts";
import { isStop } from "../../core/verdict.ts";
import { judgeExample } from "../../engine/examples.ts";
import { findTranscripts, replayTranscripts } from "../../features/replay/transcripts.ts";
import { bestEffort } from "../../lib/debug.ts";
import { counted, firstFew } from "../../lib/text.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { HEADS, hasRef, trunkNames } from "../../workspace/git/refs.ts";
import { MIN_SESSIONS } from "./failures.ts";
import { isRecent, RECENT_DAYS } from "./stops.ts";

const TIME_LIMIT_MS = 1000;
/** With fewer stops, `learn` can find no habit. */
const MANY_STOPS = MIN_SESSIONS;
const COMMITS_READ = 50;
const MIN_COMMITS = 5;
const DIRECT_SHARE = 0.7;
const PUSH_RULE = "git/protected-push";
/** A merge, or the squashed or rebased commit of a pull request, as `%P|%ce|%s` prints it. */
const REVIEWED = /^\w+ \w+|^\w*\|noreply@|\([#!]\d+\)$|\|Merged (?:in|PR) /;

function pastStops(project: Project, deadline: number): string[] {
  const files = findTranscripts([], project.workspace)
    .filter(({ modified }) => isRecent(modified))
    .sort((a, b) => b.modified - a.modified);
  const { calls, verdicts, rules } = replayTranscripts(files, project, { samples: 0, deadline });
  if (calls === 0) return [];
  const stops = verdicts.deny + verdicts.ask;
  const seen =
    Date.now() > deadline
      ? `${counted(calls, "call")} of this project's latest sessions`
      : `${counted(calls, "call")} in this project's sessions of the last ${RECENT_DAYS} days`;
  if (stops === 0) return [`Guard would have stopped none of ${seen}.`];
  const byRule = rules.filter(isStop).map(({ rule, calls }) => `${calls} by ${rule}`);
  return [
    `Guard would have stopped ${stops} of ${seen}: ${firstFew(byRule, 3)}.`,
    stops >= MANY_STOPS
      ? "If some of that is how you work, `rulesmith learn` proposes narrow exceptions."
      : "`rulesmith replay` lists them.",
  ];
}

function workOnMain(project: Project): string[] {
  const { workspace, policy } = project;
  const repo = findGitRepo(workspace.root, workspace);
  if (!repo || policy.pinned.includes(PUSH_RULE)) return [];
  const branch = trunkNames(repo, workspace).find((name) => hasRef(repo, HEADS + name, workspace));
  if (!branch || !/^[\w./-]+$/.test(branch)) return [];
  const push = `git push origin ${branch}`;
  if (!judgeExample(push, project).findings.some(({ rule }) => rule === PUSH_RULE)) return [];
  const commits = workspace.git(repo, [
    "log",
    "--first-parent",
    "--no-show-signature",
    `-${COMMITS_READ}`,
    "--format=%P|%ce|%s",
    HEADS + branch,
    "--",
  ]);
  const direct = commits.filter((commit) => !REVIEWED.test(commit)).length;
  if (direct < MIN_COMMITS || direct < commits.length * DIRECT_SHARE) return [];
  return [
    `${direct} of the last ${commits.length} commits on ${branch} were made directly on it, and Guard stops a push to ${branch}.`,
    "If that is how this project works, allow it:",
    `  rulesmith allow ${PUSH_RULE} --like '${push}' --reason 'We work on ${branch}.'`,
  ];
}

/** The paragraphs with which `init` ends: how Guard fits the project's past. They change nothing, and never fail an install. */
export function firstLook(project: Project): string[][] {
  const deadline = Date.now() + TIME_LIMIT_MS;
  return [() => workOnMain(project), () => pastStops(project, deadline)].map((look) => bestEffort(look) ?? []);
}
