import { typedName } from "../../analysis/wording.ts";
import { type Action, toolName } from "../../core/action.ts";
import type { Call } from "../../core/call.ts";
import { shown } from "../../core/unknown.ts";
import type { Finding } from "../../core/verdict.ts";
import { projectPath } from "../../workspace/paths.ts";
import type { LoggedFinding } from "./entry.ts";
import { redactCommand, redactSentence } from "./redact.ts";
import { MASK } from "./shapes.ts";

const MAX_PARTS = 8;
const MAX_FINDINGS = 5;
const MAX_NAME_LENGTH = 300;
/** Too short and too plain to be a token. */
const NAME = /^[a-z][a-z.-]{0,18}\d?$/;

/** What a call does, by the names of its programs or files alone. Most calls pass, and need no masking this way. */
export function describeCall(actions: Action[], calls: readonly Call[], root: string): string {
  const parts = new Set<string>();
  for (const action of actions) {
    if (action.kind === "tool") parts.add(`tool ${toolName(action)}`.slice(0, MAX_NAME_LENGTH));
    else if (action.kind !== "run") parts.add(`${action.kind} ${loggedPath(action.path, root)}`);
  }
  for (const call of calls) {
    const [program, subcommand] = [typedName(call).toLowerCase(), call.subcommand];
    if (NAME.test(program)) parts.add(subcommand && NAME.test(subcommand) ? `${program} ${subcommand}` : program);
  }
  return [...parts].slice(0, MAX_PARTS).join(", ") + (parts.size > MAX_PARTS ? ", …" : "");
}

/** An MCP call's command only stands in for the tool, so the tool is named too. `subject` is from `describeCall`. */
export function withTool(subject: string, command: string): string {
  const tool = /^tool [^,]+/.exec(subject)?.[0];
  return tool ? `${tool}, read as ${command}` : command;
}

export function loggedFindings(findings: Finding[], root: string): LoggedFinding[] | undefined {
  return findings.length > 0 ? findings.slice(0, MAX_FINDINGS).map((each) => loggedFinding(each, root)) : undefined;
}

/** The finding as it may be stored or shared. */
export function loggedFinding(finding: Finding, root: string): LoggedFinding {
  const { verdict, rule, reason, command, like, path, line, host, tool } = finding;
  const masked = command && redactCommand(shown(command));
  const sentence = masked ? reason.replaceAll(`\`${command}\``, () => `\`${masked}\``) : reason;
  return {
    verdict,
    rule,
    // What a finding about one line of a file quotes is that file's content.
    reason: redactSentence(shown(line === undefined ? sentence : sentence.replace(/`[\s\S]*`/, MASK))),
    command: masked,
    like: like && redactCommand(shown(like)),
    path: path && loggedPath(path, root),
    line,
    host: host && shown(host).slice(0, MAX_NAME_LENGTH),
    tool: tool?.slice(0, MAX_NAME_LENGTH),
  };
}

const loggedPath = (file: string, root: string): string => shown(projectPath(file, root)).slice(0, MAX_NAME_LENGTH);
