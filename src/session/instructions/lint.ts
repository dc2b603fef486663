import { type RuleFile, ruleFiles } from "../../agents/claude/rule-files.ts";
import { loadHookFault } from "../../agents/claude/rule-files-settings.ts";
import { type StartupFile, startupFiles } from "../../agents/claude/rule-files-startup.ts";
import { SHARED_SETTINGS } from "../../agents/claude/setup.ts";
import { type Glob, matchesAny } from "../../model/policy.ts";
import type { Context } from "../../model/rule.ts";
import { counted, firstFew } from "../../model/text.ts";
import { checkRule, type Problem } from "./check-rule.ts";
import { projectFiles } from "./project-files.ts";
import { ruleNamed } from "./rules.ts";

export interface Lint {
  ok: boolean;
  scopedRules: string[];
  problems: Problem[];
  startup: { characters: number; lines: number; files: StartupFile[] };
}

const MOST_NAMED = 5;

function coverageFault(rule: RuleFile, glob: Glob, files: string[]): string | undefined {
  const wanted = files.filter((file) => matchesAny([glob], file));
  const demand = `The policy says that it must cover "${glob.text}"`;
  if (wanted.length === 0) return `${demand}, which matches no file. Mend instructions.must_cover.`;
  const missed = wanted.filter((file) => !rule.covers(file));
  if (missed.length === 0) return undefined;
  const named = firstFew(missed, MOST_NAMED);
  return `${demand}, but it does not load for ${counted(missed.length, "file")}: ${named}. Widen its \`paths:\`.`;
}

function checkCoverage({ repo, policy }: Context, rules: RuleFile[], files: string[]): Problem[] {
  return Object.entries(policy.mustCover).flatMap(([name, globs]) => {
    const rule = ruleNamed(repo, rules, name, [repo.root]);
    const messages = rule
      ? globs.flatMap((glob) => coverageFault(rule, glob, files) ?? [])
      : ["The policy's instructions.must_cover names it, but there is no such rule. Restore it, or mend the policy."];
    return messages.map((message) => ({ level: "error", file: rule?.path ?? name, message }));
  });
}

/** Whether the project's instruction files would load as meant, judged without running an agent. */
export function lintInstructions(context: Context): Lint {
  const { repo } = context;
  const files = projectFiles(repo);
  const rules = ruleFiles(repo, files);
  const problems = [...rules.flatMap((rule) => checkRule(rule, files, repo)), ...checkCoverage(context, rules, files)];
  const unwired = loadHookFault(repo);
  if (unwired) problems.push({ level: "error", file: SHARED_SETTINGS, message: unwired });
  const atStart = startupFiles(repo, rules);
  const total = (measure: "characters" | "lines"): number => atStart.reduce((sum, file) => sum + file[measure], 0);
  return {
    ok: problems.every(({ level }) => level !== "error"),
    scopedRules: rules.filter((rule) => rule.scoped).map((rule) => rule.path),
    problems,
    startup: { characters: total("characters"), lines: total("lines"), files: atStart },
  };
}
