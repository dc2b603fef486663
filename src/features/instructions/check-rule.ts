import path from "node:path";
import { instructionFiles } from "../../clients/extras.ts";
import type { RuleFile } from "../../clients/protocol/instruction-files.ts";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";

export interface Problem {
  /** Only an error fails the lint. */
  level: "error" | "warning";
  file: string;
  message: string;
}

type Remark = Omit<Problem, "file">;

const { baseFolderOf, expandBraces, matcherOf } = instructionFiles.globs;

const error = (message: string): Remark => ({ level: "error", message });
const warning = (message: string): Remark => ({ level: "warning", message });

const ALWAYS = "so the rule loads whatever file is read";
const SLIPS = {
  "invalid-yaml": error(
    `Claude Code cannot read the frontmatter as YAML, ${ALWAYS}. Put each glob in quotes, on a line of its own: - "**/*.ts"`,
  ),
  "no-frontmatter": error(
    `Claude Code does not see \`paths:\`, ${ALWAYS}. The frontmatter must start on line 1, and ends at the next "---".`,
  ),
  "no-text": warning(`\`paths:\` holds no glob, ${ALWAYS}. List some, or remove it.`),
};
const DEAD = {
  empty: "The rule has no text, so it never loads. Write some, or delete the file.",
  excluded: "`claudeMdExcludes` in the project's settings keeps this rule from loading.",
};

/** Spellings that other tools take, and Claude Code does not. */
const HINTS: [RegExp, string][] = [
  [/^\.\//, 'Drop the "./": Claude Code never matches it.'],
  [/^\[|\]$|["']/, "The list was read as one text. Put each glob in quotes, on a line of its own."],
  [/\n/, "Lines do not separate globs. Write a YAML list."],
  [/\s#/, "The comment was read as part of the glob. Put the glob in quotes."],
  [/[@+?*!]\(/, "Claude Code has no extended globs. Use braces, as in {a,b}."],
  [/\{[^}]*\.\.[^}]*\}/, "Claude Code expands no ranges. List each choice."],
  [/(?<!\\)\[/, "Brackets choose one of their characters. In a name, write '\\[id\\]', in single quotes."],
  [/\\\w/, "Separate folders with /."],
];

function checkGlob(glob: string, folder: string, files: string[], workspace: Workspace): Remark[] {
  if (
    expandBraces(glob).some(
      (choice) =>
        /^(?:\.\.|~)\//.test(choice) || choice.startsWith(`${workspace.home}/`) || choice.startsWith(`${folder}/`),
    )
  ) {
    return [
      error(
        `"${glob}" starts outside the project, and Claude Code matches only paths within it. Start it at the folder that holds .claude/, or remove it.`,
      ),
    ];
  }
  const matchesAFile = (each: string): boolean => files.some(matcherOf([each]));
  const isGone = (choice: string): boolean => workspace.kindOf(path.join(folder, baseFolderOf(choice))) !== "folder";
  const isIgnored = (choice: string): boolean => {
    const sample = choice.replace(/^\//, "").replace(/[*?]+/g, "any-name");
    return workspace.tryGit(folder, ["check-ignore", "--no-index", "--", sample]) !== undefined;
  };
  const choices = expandBraces(glob);
  const matches = matchesAFile(glob);
  // An unused extension in braces is harmless. A folder that is gone has probably moved, and lost its rule.
  const dead = matches ? choices.filter((choice) => isGone(choice) && !matchesAFile(choice)) : choices;
  const gone = unique((dead.length > 0 ? dead : choices).filter(isGone).map(baseFolderOf)).join("/, ");
  if (dead.length === 0) {
    return gone ? [warning(`There is no ${gone}/, so "${glob}" matches only folders of the same name elsewhere.`)] : [];
  }
  const hint = HINTS.find(([spelling]) => spelling.test(glob))?.[1];
  // Build output and local files are absent from a fresh clone, and may still load the rule.
  if (!hint && dead.every(isIgnored)) {
    return [warning(`"${glob}" points at files that git ignores, so it cannot be checked.`)];
  }
  const isElsewhere = path.isAbsolute(glob) && workspace.kindOf(path.join(path.sep, baseFolderOf(glob))) === "folder";
  const why = isElsewhere ? `: /${gone}/ lies outside the project` : `: the base folder ${gone}/ is gone`;
  const cause = gone && !hint ? why : "";
  const fix = hint ?? "Point it at where the files are now, or remove it.";
  return [error(`${matches ? "Part of " : ""}"${glob}" matches no file${cause}. ${fix}`)];
}

function checkExclusion(glob: string, { globs }: RuleFile, files: string[]): Remark[] {
  const upToIt = globs.slice(0, globs.indexOf(glob) + 1);
  const kept = files.filter(matcherOf([glob.slice(1)])).find(matcherOf(upToIt));
  if (!kept) return [];
  return [
    warning(`"${glob}" does not exclude ${kept}. Exclude by file name, from globs that name files, not folders.`),
  ];
}

function remarksOn(rule: RuleFile, projectFiles: string[], workspace: Workspace): Remark[] {
  const { slip, dead, globs, base } = rule;
  if (dead) return rule.scoped ? [dead === "empty" ? error(DEAD.empty) : warning(DEAD.excluded)] : [];
  if (typeof slip === "string") return [SLIPS[slip]];
  if (slip) return [warning(`Claude Code ignores \`${slip.key}:\`, ${ALWAYS}. To scope it, use \`paths:\`.`)];
  if (!rule.scoped) return [];
  const files = projectFiles.filter((file) => file.startsWith(base)).map((file) => file.slice(base.length));
  const remarks = globs.flatMap((glob) =>
    glob.startsWith("!")
      ? checkExclusion(glob, rule, files)
      : checkGlob(glob, path.join(workspace.root, base), files, workspace),
  );
  if (remarks.length > 0 || projectFiles.some(rule.covers)) return remarks;
  return [error('With its "!" exclusions, `paths:` matches no file, so the rule never loads. Add a glob that does.')];
}

/** What keeps one rule from loading when its author expects it to. */
export const checkRule = (rule: RuleFile, files: string[], workspace: Workspace): Problem[] =>
  remarksOn(rule, files, workspace).map(({ level, message }) => ({ level, file: rule.path, message }));
