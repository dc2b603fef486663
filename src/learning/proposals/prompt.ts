import path from "node:path";
import type { Project } from "../../core/project.ts";
import { projectFiles } from "../../features/instructions/project-files.ts";
import RULE_LANGUAGE from "./rule-language.md";

const MAX_PATHS = 120;

/** The project's top files and its folders, shallowest first, so that globs can name real places. */
function projectLayout({ workspace }: Project): string {
  const tracked =
    workspace.tryGit(workspace.root, ["rev-parse", "--git-dir"]) === undefined
      ? workspace.list(workspace.root)
      : projectFiles(workspace);
  const places = new Set(tracked.map((file) => (file.includes("/") ? `${path.posix.dirname(file)}/` : file)));
  const depth = (place: string): number => place.split("/").length;
  return JSON.stringify([...places].sort((a, b) => depth(a) - depth(b)).slice(0, MAX_PATHS));
}

/** What every prompt that asks for rules says of the language and the project. */
export const promptBasics = (project: Project): Record<"language" | "rules" | "layout", string> => ({
  language: RULE_LANGUAGE.trim(),
  rules: project.rules.all.map(({ id, summary }) => `- ${id}: ${JSON.stringify(summary)}`).join("\n"),
  layout: projectLayout(project),
});

/** One value a line, so that no text in them can pass for the prompt's own. */
export const jsonLines = (values: object[]): string => values.map((value) => JSON.stringify(value)).join("\n");
