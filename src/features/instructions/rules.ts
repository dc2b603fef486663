import path from "node:path";
import { instructionFiles } from "../../clients/extras.ts";
import type { RuleFile } from "../../clients/protocol/instruction-files.ts";
import type { Workspace } from "../../core/workspace.ts";
import { projectPath } from "../../workspace/paths.ts";

/** The rule that a person means by a path from one of `folders`, or by its name under `.claude/rules`. */
export function ruleNamed(
  workspace: Workspace,
  rules: RuleFile[],
  name: string,
  folders: string[],
): RuleFile | undefined {
  const files = [...folders, path.join(workspace.root, instructionFiles.rulesDir)].flatMap((folder) =>
    [name, `${name}.md`].map((each) => path.resolve(folder, each)),
  );
  const same = (rule: RuleFile, file: string): boolean =>
    rule.path.normalize() === projectPath(file, workspace.root).normalize() ||
    workspace.realPath(path.join(workspace.root, rule.path)) === workspace.realPath(file);
  return files.flatMap((file) => rules.filter((rule) => same(rule, file)))[0];
}

/** Whether a rule's author meant it to load by path, even if it does not. */
export const isMeantScoped = ({ scoped, slip }: RuleFile): boolean =>
  scoped || slip === "invalid-yaml" || slip === "no-frontmatter";
