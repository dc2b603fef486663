import { instructionFiles } from "../../clients/extras.ts";
import type { RuleFile, StartupFile } from "../../clients/protocol/instruction-files.ts";
import type { Context } from "../../core/rule.ts";
import { type FileGlob, matchesFile } from "../../lib/glob/file-glob.ts";
import { counted, firstFew } from "../../lib/text.ts";
import { checkRule, type Problem } from "./check-rule.ts";
import { projectFiles } from "./project-files.ts";
import { ruleNamed } from "./rules.ts";

export interface Lint {
  ok: boolean;
  scopedRules: string[];
  problems: Problem[];
  startup: { characters: number; lines: number; files: StartupFile[] };
}

const MAX_NAMED = 5;

function coverageFault(rule: RuleFile, glob: FileGlob, files: string[]): string | undefined {
  const wanted = files.filter((file) => matchesFile([glob], file));
  const demand = `The policy says that it must cover "${glob.text}"`;
  if (wanted.length === 0) return `${demand}, which matches no file. Fix instructions.must_cover.`;
  const missed = wanted.filter((file) => !rule.covers(file));
  if (missed.length === 0) return undefined;
  const named = firstFew(missed, MAX_NAMED);
  return `${demand}, but it does not load for ${counted(missed.length, "file")}: ${named}. Widen its \`paths:\`.`;
}

function checkCoverage({ workspace, policy }: Context, rules: RuleFile[], files: string[]): Problem[] {
  return Object.entries(policy.mustCover).flatMap(([name, globs]) => {
    const rule = ruleNamed(workspace, rules, name, [workspace.root]);
    const messages = rule
      ? globs.flatMap((glob) => coverageFault(rule, glob, files) ?? [])
      : ["The policy's instructions.must_cover names it, but there is no such rule. Restore it, or fix the policy."];
    return messages.map((message) => ({ level: "error", file: rule?.path ?? name, message }));
  });
}

/** Whether the project's instruction files would load as meant, judged without running an agent. */
export function lintInstructions(context: Context): Lint {
  const { workspace } = context;
  const { ruleFiles, startupFiles, loads } = instructionFiles;
  const files = projectFiles(workspace);
  const rules = ruleFiles(workspace, files);
  const problems = [
    ...rules.flatMap((rule) => checkRule(rule, files, workspace)),
    ...checkCoverage(context, rules, files),
  ];
  const unwired = loads.whyUnreported(workspace);
  if (unwired) problems.push({ level: "error", file: loads.settingsFile, message: unwired });
  const atStart = startupFiles(workspace, rules);
  const total = (measure: "characters" | "lines"): number => atStart.reduce((sum, file) => sum + file[measure], 0);
  return {
    ok: problems.every(({ level }) => level !== "error"),
    scopedRules: rules.filter((rule) => rule.scoped).map((rule) => rule.path),
    problems,
    startup: { characters: total("characters"), lines: total("lines"), files: atStart },
  };
}
