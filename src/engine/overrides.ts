import { literalWords } from "../analysis/bash/literal-words.ts";
import { ParsedArguments } from "../analysis/programs/arguments.ts";
import { describeProgram } from "../analysis/programs/index.ts";
import { isNamedBy } from "../analysis/reach.ts";
import type { Exception, Policy } from "../core/policy.ts";
import { isKnown, shown } from "../core/unknown.ts";
import type { Finding } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { matchesAny } from "../lib/glob/match.ts";
import { entryOf } from "../lib/table.ts";
import { isLive } from "../policy/expiry.ts";

/** What a policy changes about the findings of its rules. */
export type Overrides = Pick<Policy, "exceptions" | "verdicts" | "shared">;

/** Commands are the same however they are spaced and quoted, and whichever spelling of a known option they use. */
function spellingOf(command: string): string {
  const [program = "", ...args] = literalWords(shown(command));
  const described = describeProgram(program);
  if (!described) return JSON.stringify([program, args]);
  const { subcommand, operands, dashes, options } = new ParsedArguments(args, described);
  return JSON.stringify([program, subcommand, operands, dashes, options]);
}

function covers({ command, like, path, host, tool }: Exception, finding: Finding, workspace: Workspace): boolean {
  if (like) return finding.like !== undefined && spellingOf(like) === spellingOf(finding.like);
  if (path) return isKnown(finding.path) && isNamedBy([path], finding.path, workspace);
  if (tool) return finding.tool !== undefined && matchesAny([tool], finding.tool);
  if (host) return isKnown(finding.host) && matchesAny([host], finding.host.toLowerCase());
  return command !== undefined && finding.command !== undefined && spellingOf(command) === spellingOf(finding.command);
}

/** Tells the reader whom to ask about a rule that is not the project's own. */
const sourceText = ({ from, locked }: Policy["shared"][string]): string =>
  locked ? `This rule is locked by ${from}.` : `This rule comes from ${from}.`;

/** A message without the lines that `sourceText` has added. */
export const withoutSources = (text: string): string => text.replace(/\nThis rule (?:comes from|is locked by) .*/g, "");

/** The finding under the policy's changed verdicts, or undefined when an exception covers it. */
export function adjust(
  finding: Finding,
  { exceptions, verdicts, shared }: Overrides,
  workspace: Workspace,
): Finding | undefined {
  if (exceptions.some((each) => each.rule === finding.rule && isLive(each) && covers(each, finding, workspace))) {
    return undefined;
  }
  const verdict = entryOf(verdicts, finding.rule);
  const source = entryOf(shared, finding.rule);
  const told = source ? { ...finding, instead: `${finding.instead}\n${sourceText(source)}`.trim() } : finding;
  if (!verdict) return told;
  // Saving the work answers a question, but does not lift a denial.
  return { ...told, verdict, savedIn: verdict === "deny" ? undefined : finding.savedIn };
}
