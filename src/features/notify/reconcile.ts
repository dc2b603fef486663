import type { Context } from "../../core/rule.ts";
import { UserError } from "../../lib/errors.ts";
import { dateInName } from "../inbox/newest.ts";
import { archiveFolder, inboxFolder, promptNames, readPrompt } from "../inbox/read.ts";
import { type GitHub, GitHubError } from "./github.ts";
import { folderUrl, issueText, keyIn, promptKey, retired } from "./issue-text.ts";

export const DEFAULT_LABEL = "ops-prompt";
const LABEL_STYLE = { color: "fbca04", description: "A prompt is waiting in the agents' inbox" };
const UNPROCESSABLE = 422;

interface GitHubIssue {
  number: number;
  state: "open" | "closed";
  body: string | null;
  labels?: unknown[];
  pull_request?: unknown;
}

export interface IssueChanges {
  opened: { issue: number; path: string }[];
  closed: { issue: number }[];
  /** Prompts whose issue GitHub would not take. */
  refused: { path: string; reason: string }[];
}

const isRefusal = (error: unknown): error is GitHubError =>
  error instanceof GitHubError && error.status === UNPROCESSABLE;

async function createLabel(github: GitHub, name: string): Promise<void> {
  try {
    await github.write("POST", "/labels", { name, ...LABEL_STYLE });
  } catch (error) {
    // This is how GitHub says that the label exists.
    if (!isRefusal(error)) throw error;
  }
}

/**
 * Brings the issues in line with the folder as it is now. What a push changed plays no part,
 * so a run that is repeated, missed or cut short does no harm.
 */
export async function reconcileIssues(context: Context, github: GitHub, label: string): Promise<IssueChanges> {
  const changes: IssueChanges = { opened: [], closed: [], refused: [] };
  const names = promptNames(inboxFolder(context)).sort();
  const waiting = new Set(names.map(promptKey));
  const archived = new Set(promptNames(archiveFolder(context)).map(promptKey));
  const announced = new Set<string>();

  // Closed issues count: one that a person closed early must not come back. Oldest first keeps the pages still.
  const issues = await github.list<GitHubIssue>(
    `/issues?labels=${encodeURIComponent(label)}&state=all&direction=asc&per_page=100`,
  );
  for (const { number, state, body, pull_request } of issues) {
    const key = keyIn(body);
    if (!key || pull_request) continue;
    announced.add(key);
    if (waiting.has(key)) continue;
    const closing = state === "open" && {
      state: "closed",
      state_reason: archived.has(key) ? "completed" : "not_planned",
    };
    await github.write("PATCH", `/issues/${number}`, { body: retired(body ?? ""), ...closing });
    if (closing) changes.closed.push({ issue: number });
  }

  const fresh = names
    .filter((name) => !announced.has(promptKey(name)))
    .sort((name, other) => (dateInName(name) ?? 0) - (dateInName(other) ?? 0));
  if (fresh.length > 0) await createLabel(github, label);
  const folder = folderUrl(context.workspace);
  for (const prompt of fresh.map((name) => readPrompt(context, name))) {
    try {
      const text = issueText(prompt, folder);
      const issue = await github.write<GitHubIssue>("POST", "/issues", { ...text, labels: [label] });
      if (issue.labels?.length === 0) {
        throw new UserError(
          `GitHub dropped the label of issue #${issue.number}, so the next run would open it again. ` +
            `Label it ${label}, and use a token that may set labels.`,
        );
      }
      changes.opened.push({ issue: issue.number, path: prompt.path });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      changes.refused.push({ path: prompt.path, reason: error.message });
    }
  }
  return changes;
}
