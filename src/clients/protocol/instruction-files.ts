import type { Workspace } from "../../core/workspace.ts";

export interface RuleText {
  /** Each glob of `paths:` as written. Empty when the client finds none, and so loads the rule at every start. */
  globs: string[];
  /** Why the client finds no globs, though the author seems to have meant some. */
  slip?: "invalid-yaml" | "no-frontmatter" | "no-text" | { key: string };
  body: string;
}

export interface RuleFile extends RuleText {
  /** Relative to the project. */
  path: string;
  /** The folder that its globs start from: "" for the project's own rules, else one like "packages/api/". */
  base: string;
  /** It loads only when a matching file is read. */
  scoped: boolean;
  /** Why it never loads. */
  dead?: "empty" | "excluded";
  /** Whether it is in the context once this project file has been read. */
  covers(file: string): boolean;
}

export interface StartupFile {
  path: string;
  characters: number;
  lines: number;
  importedBy?: string;
}

/** How a client finds and loads a project's instruction files. `files` are the project's, relative to its root. */
export interface InstructionFiles {
  rulesDir: string;
  ruleFiles(workspace: Workspace, files: string[]): RuleFile[];
  startupFiles(workspace: Workspace, rules: RuleFile[]): StartupFile[];
  /** The globs of `paths:`, as the client reads them. */
  globs: {
    matcherOf(globs: string[]): (file: string) => boolean;
    expandBraces(glob: string): string[];
    baseFolderOf(glob: string): string;
  };
  /** How it reports each load to the hook. `byGlob` is the reason that it gives when a matching file was read. */
  loads: { byGlob: string; settingsFile: string; whyUnreported(workspace: Workspace): string | undefined };
}
