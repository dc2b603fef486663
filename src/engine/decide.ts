import { type Analysis, analyze } from "../analysis/analyze.ts";
import { commandOf } from "../analysis/bash/quote.ts";
import { isReadOnly } from "../analysis/read-only.ts";
import { textChange } from "../analysis/text-change.ts";
import { type Action, type ToolUse, toolName } from "../core/action.ts";
import type { Call, FileUse } from "../core/call.ts";
import type { Moment } from "../core/gate.ts";
import type { Project, RuleSet } from "../core/project.ts";
import type { Context, Outcome, Rule, TextChange } from "../core/rule.ts";
import { isKnown } from "../core/unknown.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { isSystemError, messageOf } from "../lib/errors.ts";
import { decisionOf } from "./decision.ts";
import { lookupFailed, pastLimit, ruleFailed, unparsed } from "./own-findings.ts";

/** The one engine behind `hook`, `check`, `test`, `scan`, `replay` and `promote`. It changes nothing. */
export function decide(action: Action, project: Project): Decision {
  const { policy, workspace } = project;
  return new Judge(project).decide(analyze(action, workspace, policy));
}

/** The same for the start of a session, or the end of a turn. */
export const decideMoment = (moment: Moment, project: Project): Decision => new Judge(project).decideMoment(moment);

/** Puts the parts of one action before the rules, and gathers what they say. */
class Judge {
  private readonly findings: Finding[] = [];
  private readonly recheck = new Set<string>();
  private readonly context: Context;
  private readonly rules: RuleSet;

  constructor({ rules, ...context }: Project) {
    this.context = context;
    this.rules = rules;
  }

  decide(analysis: Analysis): Decision {
    const { calls, files, tool, limit, failures, unparsed: texts } = analysis;
    for (const call of calls) this.call(call);
    for (const use of files) this.file(use, undefined);
    if (tool) this.tool(tool);
    const isWatched = (word: string, text: string): boolean =>
      this.rules.all.some((rule) => rule.suspects?.(word, this.context, text) ?? rule.programs?.includes(word));
    this.findings.push(...unparsed(texts, isWatched), ...failures.map(lookupFailed));
    if (limit) this.findings.push(pastLimit(limit));
    return { ...this.decision(calls), files, tool, readOnly: isReadOnly(analysis) };
  }

  decideMoment(moment: Moment): Decision {
    for (const rule of this.rules.all)
      this.apply(rule, undefined, undefined, () => rule.checkMoment?.(moment, this.context));
    return this.decision([]);
  }

  private decision(calls: readonly Call[]): Decision {
    const pending = this.findings.filter(({ gate }) => gate);
    const isSave = (finding: Finding): boolean => finding.verdict === "ask" && finding.savedIn !== undefined;
    return decisionOf(
      this.findings.filter((finding) => !isSave(finding) && !finding.gate),
      { saves: this.findings.filter(isSave), pending, recheck: [...this.recheck], calls },
    );
  }

  private call(call: Call): void {
    const wantsHelp = call.has("--help");
    for (const rule of this.rules.forCall(call)) {
      if (!wantsHelp || rule.despiteHelp) this.apply(rule, call, undefined, () => rule.check?.(call, this.context));
    }
    for (const use of call.files) {
      this.file(use, call);
      for (const match of use.matches ?? []) this.file(match, call);
    }
  }

  private tool(tool: ToolUse): void {
    // The findings so far are about the commands that stand in for the tool.
    for (const finding of this.findings) finding.reason = `through the tool ${toolName(tool)}, ${finding.reason}`;
    for (const rule of this.rules.forTool)
      this.apply(rule, undefined, undefined, () => rule.checkTool?.(tool, this.context));
  }

  private file(use: FileUse, call: Call | undefined): void {
    const { context } = this;
    for (const rule of this.rules.forFile(call))
      this.apply(rule, call, use, () => rule.checkFile?.(use, context, call));
    if (use.access !== "write" || use.glob || call?.remote || !isKnown(use.path)) return;

    let change: TextChange | undefined;
    for (const rule of this.rules.forText) {
      this.apply(rule, call, use, () => {
        if (rule.watchesText?.(use.path, context) === false) return "pass";
        if (!use.edit) {
          this.recheck.add(use.path);
          return "pass";
        }
        change ??= textChange(use.path, use.edit, context.workspace);
        return rule.checkText?.(change, context);
      });
    }
  }

  /** An exception may name a cmdlet's call as it was typed, or by the POSIX command that does the same. */
  private adjusted(finding: Finding, call: Call | undefined): Finding | undefined {
    const adjust = (each: Finding) => this.rules.adjust(each, this.context.workspace);
    return call?.typed ? adjust(finding) && adjust({ ...finding, command: call.typed }) : adjust(finding);
  }

  /** A policy may loosen a rule by way of another only where it may loosen the rule itself. */
  private isExceptedElsewhere({ id, overlaps = [] }: Rule, finding: Finding, call: Call | undefined): boolean {
    return (
      overlaps.some((rule) => !this.adjusted({ ...finding, rule }, call)) && !this.context.policy.pinned.includes(id)
    );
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
        const finding = this.adjusted(
          { verdict, rule: rule.id, reason, instead: rule.instead, ...about, ...details },
          call,
        );
        if (finding && !this.isExceptedElsewhere(rule, finding, call)) this.findings.push(finding);
      }
    } catch (error) {
      this.findings.push(isSystemError(error) ? lookupFailed(messageOf(error)) : ruleFailed(rule, messageOf(error)));
    }
  }
}
