import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import { oneLine } from "../../../lib/text.ts";
import { gateName, gatesOf } from "../../../policy/user-rules/unless.ts";
import { resolveUserPath } from "../../../workspace/paths.ts";
import type { SourcedProhibition } from "../sources.ts";
import { stoppedBy } from "./covered.ts";

/** Why the commands that a rule runs or waits for are refused, if they are. */
export function faultInCommands(
  rule: UserRule,
  { file, text }: SourcedProhibition,
  project: Project,
): string | undefined {
  const { workspace } = project;
  const toRun = (rule.unless?.run ?? rule.edit?.run)?.command;
  const prose = oneLine(`${text} ${workspace.readText(resolveUserPath(file, workspace.root, workspace.home)) ?? ""}`);
  // The hook runs it with nobody's approval, so it must be the project's own words, and never the model's.
  if (toRun && !prose.includes(`\`${oneLine(toRun.replaceAll("{file}", ""))}\``)) {
    return `it would run \`${toRun}\`, which ${file} does not give in backticks word for word`;
  }
  const commands = [toRun ?? [], gatesOf(rule, workspace.root).map(gateName)].flat();
  const stopped = commands.find((command) => stoppedBy(command, "ask", project));
  return stopped && `it needs \`${stopped}\`, which Guard stops`;
}
