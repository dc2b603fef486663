import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "../../core/workspace.ts";
import { messageOf, UserError } from "../../lib/errors.ts";
import { printable } from "../../lib/text.ts";

export interface GitHub {
  /** `path` is under the repository's own address. */
  write<Reply>(method: "POST" | "PATCH", path: string, body: unknown): Promise<Reply>;
  /** Every page of a list. */
  list<Item>(path: string): Promise<Item[]>;
}

export class GitHubError extends UserError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

const ATTEMPTS = 4;
const LONGEST_WAIT_MS = 5 * 60_000;
const TRY_AGAIN = "Run it again later: it picks up where it stopped.";
const FIXES: Record<number, string> = {
  401: "Check GITHUB_TOKEN.",
  403: "The token needs the permission `issues: write`.",
  404: "Check GITHUB_REPOSITORY, and that the token can reach it.",
  410: "If GitHub says that Issues are off, turn them on in the repository's settings. If not, its API has changed: upgrade rulesmith.",
};

/** How long GitHub wants a client to wait, when its answer is a rate limit. */
function rateLimitWait({ status, headers }: Response, text: string, attempt: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (headers.has("retry-after")) return Number(headers.get("retry-after")) * 1000;
  if (headers.get("x-ratelimit-remaining") === "0") {
    return Math.max(0, Number(headers.get("x-ratelimit-reset")) * 1000 - Date.now()) + 1000;
  }
  return status === 429 || /rate limit/i.test(text) ? 60_000 * 2 ** attempt : undefined;
}

interface Success<Reply> {
  reply: Reply;
  headers: Headers;
}

interface FailedTry {
  error: UserError;
  /** Absent when another try would be useless or unsafe. */
  retryInMs?: number;
}

async function tryOnce<Reply>(url: string, request: RequestInit, attempt: number): Promise<Success<Reply> | FailedTry> {
  const asked = `${request.method} ${url}`;
  // A POST that failed midway may have been carried out. Only a fresh run can tell.
  const backOffMs = request.method === "POST" ? undefined : 500 * 2 ** attempt;
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(30_000) });
    const { ok, status, headers } = response;
    const text = await response.text();
    if (ok) return { reply: JSON.parse(text), headers };
    const limitedMs = rateLimitWait(response, text, attempt);
    const fix = (limitedMs === undefined && FIXES[status]) || TRY_AGAIN;
    const said = printable(text).slice(0, 300);
    return {
      error: new GitHubError(`GitHub answered ${status} to ${asked}: ${said}\n${fix}`, status),
      retryInMs: status < 500 ? limitedMs : backOffMs,
    };
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    return { error: new UserError(`No usable answer to ${asked}: ${cause}\n${TRY_AGAIN}`), retryInMs: backOffMs };
  }
}

/** The REST API of the repository that GitHub Actions' own variables name. */
export function openGitHub(env: Env, wait: (ms: number) => Promise<unknown> = sleep): GitHub {
  const token = env.GITHUB_TOKEN || env.GH_TOKEN;
  if (!token || !/^[\w.-]+\/[\w.-]+$/.test(env.GITHUB_REPOSITORY ?? "")) {
    throw new UserError(
      "Set GITHUB_TOKEN, and GITHUB_REPOSITORY as owner/name. `rulesmith init --github` writes a workflow that does.",
      2,
    );
  }
  const base = `${(env.GITHUB_API_URL || "https://api.github.com").replace(/\/$/, "")}/repos/${env.GITHUB_REPOSITORY}`;
  // No API version is named, since GitHub retires each with a 410. Without one it uses the oldest that it supports.
  const headers = {
    accept: "application/vnd.github+json",
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    "user-agent": "rulesmith",
  };
  let pauseMs = 0;

  async function request<Reply>(method: string, url: string, body?: unknown): Promise<Success<Reply>> {
    for (let attempt = 0; ; attempt++) {
      const result = await tryOnce<Reply>(url, { method, headers, body: JSON.stringify(body) }, attempt);
      if ("reply" in result) return result;
      const { error, retryInMs } = result;
      if (retryInMs === undefined || retryInMs > LONGEST_WAIT_MS || attempt + 1 === ATTEMPTS) throw error;
      await wait(retryInMs);
    }
  }

  return {
    async write<Reply>(method: string, path: string, body: unknown) {
      if (pauseMs) await wait(pauseMs);
      const written = await request<Reply>(method, base + path, body);
      // GitHub asks for a second between writes. An Enterprise server may have no limits, and then reports none.
      pauseMs = written.headers.has("x-ratelimit-limit") ? 1000 : 0;
      return written.reply;
    },
    async list<Item>(path: string) {
      const items: Item[] = [];
      for (let url: string | undefined = base + path; url; ) {
        if (new URL(url).origin !== new URL(base).origin) {
          throw new UserError(`The next page is at ${url}, and the token is not sent there. Check GITHUB_API_URL.`);
        }
        const page: Success<Item[]> = await request<Item[]>("GET", url);
        items.push(...page.reply);
        url = /<([^>]+)>;\s*rel="next"/.exec(page.headers.get("link") ?? "")?.[1];
      }
      return items;
    },
  };
}
