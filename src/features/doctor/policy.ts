import path from "node:path";
import { parse } from "yaml";
import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { failureText, testUserRules } from "../../engine/examples.ts";
import { bestEffort } from "../../lib/debug.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { committedText } from "../../workspace/git/blobs.ts";
import { resolveUserPath } from "../../workspace/paths.ts";
import { GUARD_DIR, POLICY_NAMES } from "../../workspace/root.ts";
import { unwatchedNote } from "../gates/unwatched.ts";
import type { BrokenProject } from "../project.ts";
import type { Diagnosis } from "./diagnosis.ts";

/** Wrapping a sentence anew, or changing its emphasis, does not make it another. */
const wordsOf = (text: string): string =>
  text
    .normalize()
    .replace(/^[\s>]+/gm, "")
    .replace(/[\s*_`]+/g, "");

function checkSource({ id, source }: UserRule, workspace: Workspace): Diagnosis[] {
  if (!source) return [];
  const file = resolveUserPath(source.file, workspace.root, workspace.home);
  if (wordsOf(workspace.readText(file) ?? "").includes(wordsOf(source.text))) return [];
  return [
    {
      id: "source-gone",
      problem: `The rule ${id} was made from a sentence that is no longer in ${source.file}: "${source.text}"`,
      fix: "Remove the rule from the policy if it no longer holds. If it does, update or remove its `source`.",
    },
  ];
}

function checkWatched(rule: UserRule, workspace: Workspace): Diagnosis[] {
  const note = unwatchedNote(rule, workspace);
  if (!note) return [];
  const fix = "Correct the glob, unless those files are still to come.";
  return [{ id: "gate-unwatched", problem: `In the rule ${rule.id}, ${note}.`, fix, minor: true }];
}

/** Whether a policy's text sets anything. One that does not parse is reported elsewhere. */
function saysAnything(text = ""): boolean {
  const { version, ...settings } = bestEffort(() => parse(text, { logLevel: "error" }) ?? {}) ?? { broken: true };
  return Object.values(settings).some((value) => value !== null && !(Array.isArray(value) && value.length === 0));
}

/** An empty or missing policy is valid, so only the last commit shows that the project's rules have been lost. */
function checkEmptied(workspace: Workspace): Diagnosis[] {
  const text = workspace.readText(projectPolicyFile(workspace));
  if (saysAnything(text)) return [];
  const committed = POLICY_NAMES.map((name) => `${GUARD_DIR}/${name}`).find((file) =>
    saysAnything(committedText(path.join(workspace.root, file), workspace, workspace.root)),
  );
  if (!committed) return [];
  return [
    {
      id: "policy-emptied",
      problem: `${committed} is ${text === undefined ? "missing" : "empty"}, so the rules and settings in its last commit are off.`,
      fix: `Run \`git checkout HEAD -- ${committed}\`. If you meant to drop them, commit that.`,
    },
  ];
}

export function checkPolicy(project: Project | BrokenProject): Diagnosis[] {
  if ("error" in project) {
    return [
      {
        id: "policy-unreadable",
        problem: project.error,
        fix: "Fix the policy. Until then, calls that run or change something are stopped.",
      },
    ];
  }
  const { policy, workspace } = project;
  const failing = testUserRules(project.policy.rules, project)
    .filter((result) => !result.ok)
    .map((result) => ({
      id: "example-fails",
      problem: `An example of the rule ${result.rule} fails. It ${failureText(result)}`,
      fix: "Fix the rule or the example. `rulesmith test` shows the details.",
    }));
  // A person's own rule may come from another project's file.
  const ownRules = policy.rules.filter(({ origin }) => origin === projectPolicyFile(workspace));
  const notices = policy.notices.map((problem) => ({
    id: "layers-clash",
    problem,
    fix: "If that is not what you meant, change the policy.",
    minor: true,
  }));
  return [
    ...checkEmptied(workspace),
    ...notices,
    ...failing,
    ...ownRules.flatMap((rule) => [...checkSource(rule, workspace), ...checkWatched(rule, workspace)]),
  ];
}
