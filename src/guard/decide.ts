import type { Action } from "../model/action.ts";
import type { Policy } from "../model/policy.ts";
import type { Repo } from "../model/repo.ts";
import type { Decision } from "../model/verdict.ts";

export function decide(_action: Action, _policy: Policy, _repo: Repo): Decision {
  return { verdict: "pass", findings: [], saves: [], recheck: [], calls: [] };
}
