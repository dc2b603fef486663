import path from "node:path";
import { ANY_DEPTH } from "../analysis/bash/find.ts";
import { commandOf } from "../analysis/bash/quote.ts";
import { readCommand } from "../analysis/bash/read.ts";
import { LimitError, type Reading } from "../analysis/bash/reading.ts";
import { withMatches } from "../analysis/expand-globs.ts";
import { gitFileUses } from "../analysis/git/files.ts";
import { lookupsFor } from "../analysis/lookups.ts";
import { fromPowerShell } from "../analysis/powershell/to-bash.ts";
import { textChange } from "../analysis/text-change.ts";
import type { Action } from "../core/action.ts";
import type { Call, FileUse } from "../core/call.ts";
import type { Project, RuleSet } from "../core/project.ts";
import type { Context, Outcome, Rule } from "../core/rule.ts";
import { isKnown } from "../core/unknown.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { isSystemError, messageOf } from "../lib/errors.ts";
import { assessLoss } from "../state/undo/save.ts";
import { spelledAsOnDisk } from "../workspace/spelling.ts";
import { combine, decisionOf } from "./decision.ts";
import { brokenPolicy, lookupFailed, pastLimit, ruleFailed, unparsed } from "./own-findings.ts";

/** The one engine behind `hook`, `check`, `test`, `scan`, `replay` and `promote`. It changes nothing. */
export function decide(action: Action, project: Project): Decision {
  const { policy, workspace } = project;
  if (policy.problem && action.kind !== "read") return decisionOf([brokenPolicy(action, policy.problem)]);
  const judge = new Judge(project);
  try {
    if (action.kind === "run")
      judge.command(action.shell === "bash" ? action.command : fromPowerShell(action.command), action.cwd);
    else if (action.kind !== "tool")
      judge.file(fileUseOf({ ...action, path: spelledAsOnDisk(action.path, workspace) }), undefined);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return combine([judge.decision(), decisionOf([lookupFailed(messageOf(error))])]);
  }
  return judge.decision();
}

function fileUseOf(action: Extract<Action, { path: string }>): FileUse {
  if (action.kind === "change") {
    return { access: action.edit.kind === "delete" ? "delete" : "write", path: action.path, edit: action.edit };
  }
  return action.glob && !action.glob.startsWith("!")
    ? { access: "read", path: `${action.path}${ANY_DEPTH}/${path.basename(action.glob)}`, glob: true }
    : { access: "read", path: action.path, recursive: true };
}

/** Puts the parts of one action before the rules, and gathers what they say. */
class Judge {
  private readonly findings: Finding[] = [];
  private readonly recheck = new Set<string>();
  private calls: Call[] = [];
  private readonly context: Context;
  private readonly rules: RuleSet;

  constructor({ rules, ...context }: Project) {
    this.context = context;
    this.rules = rules;
  }

  command(command: string, cwd: string): void {
    let reading: Reading;
    try {
      reading = readCommand(command, cwd, lookupsFor(this.context));
    } catch (error) {
      if (!(error instanceof LimitError || error instanceof RangeError)) throw error;
      this.findings.push(pastLimit(error instanceof LimitError ? error.message : "is nested too deeply"));
      return;
    }
    this.calls = reading.calls;
    for (const call of reading.calls) this.call(call);
    const isWatched = (word: string): boolean =>
      this.rules.all.some((rule) => rule.programs?.includes(word) || rule.suspects?.(word, this.context));
    this.findings.push(...unparsed(reading.unparsed, isWatched));
  }

  private call(call: Call): void {
    const { context } = this;
    const wantsHelp = call.has("--help");
    if (call.program === "git" && !wantsHelp) call.files = call.files.concat(gitFileUses(call, context.workspace));
    for (const use of call.remote ? [] : call.files) {
      use.path = spelledAsOnDisk(use.path, context.workspace);
      use.source &&= spelledAsOnDisk(use.source, context.workspace);
    }
    for (const rule of this.rules.forCall(call)) {
      if (!wantsHelp || rule.despiteHelp) this.apply(rule, call, undefined, () => rule.check?.(call, context));
    }
    for (const written of call.files) {
      for (const use of call.remote ? [written] : withMatches(written, call, context.workspace)) this.file(use, call);
    }
  }

  file(use: FileUse, call: Call | undefined): void {
    const { context } = this;
    for (const rule of this.rules.forFile(call))
      this.apply(rule, call, use, () => rule.checkFile?.(use, context, call));
    if (use.access !== "write" || use.glob || call?.remote || !isKnown(use.path)) return;

    const watching = this.rules.forText.filter((rule) => rule.watchesText?.(use.path, context) ?? true);
    if (watching.length === 0) return;
    if (!use.edit) {
      this.recheck.add(use.path);
      return;
    }
    const change = textChange(use.path, use.edit, context.workspace);
    for (const rule of watching) this.apply(rule, call, use, () => rule.checkText?.(change, context));
  }

  /** A rule that throws stops the call: Guard is never off without a word. */
  private apply(
    rule: Rule,
    call: Call | undefined,
    use: FileUse | undefined,
    check: () => Outcome | Outcome[] | undefined,
  ): void {
    try {
      const outcomes = check() ?? "pass";
      if (outcomes === "pass") return;
      for (const outcome of [outcomes].flat()) {
        const { verdict, ...details } = typeof outcome === "string" ? { verdict: outcome } : outcome;
        if (verdict === "pass") continue;
        const about = { ...(call && { command: commandOf(call) }), ...(use && { path: use.path }) };
        const reason = rule.summary.endsWith(".") ? rule.summary.slice(0, -1) : rule.summary;
        const finding = this.rules.adjust(
          { verdict, rule: rule.id, reason, instead: rule.instead, ...about, ...details },
          this.context.workspace,
        );
        const standing = finding?.loss && finding.verdict === "ask" ? assessLoss(finding, this.context, call) : finding;
        if (standing) this.findings.push(standing);
      }
    } catch (error) {
      this.findings.push(isSystemError(error) ? lookupFailed(messageOf(error)) : ruleFailed(rule, messageOf(error)));
    }
  }

  decision(): Decision {
    const isSave = (finding: Finding): boolean => finding.verdict === "ask" && finding.loss !== undefined;
    return decisionOf(
      this.findings.filter((finding) => !isSave(finding)),
      { saves: this.findings.filter(isSave), recheck: [...this.recheck], calls: this.calls },
    );
  }
}
