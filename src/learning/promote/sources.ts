import fs from "node:fs";
import path from "node:path";
import { instructionFiles } from "../../clients/extras.ts";
import type { Workspace } from "../../core/workspace.ts";
import { messageOf, UserError } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { withLf } from "../../lib/text-file.ts";
import { projectPath } from "../../workspace/paths.ts";
import { visibleNames } from "../../workspace/walk.ts";
import { findProhibitions, type Prohibition } from "./prose/prohibitions.ts";

/** A prohibition, with the file that it stands in. */
export interface SourcedProhibition extends Prohibition {
  /** Relative to the project, or absolute outside it. */
  file: string;
  /** Its id in the forge that learned it. */
  forged?: string;
}

export interface Document {
  file: string;
  text: string;
  prohibitions: SourcedProhibition[];
}

/** CLAUDE.local.md is left out, since it is one person's and the policy is everyone's. */
const USUAL_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
const MAX_BYTES = 1_000_000;

/** A prose file's text in NFC, with LF line ends. Undefined when there is no such file. */
export function readProse(file: string, { root }: Workspace): string | undefined {
  const absolute = path.resolve(root, file);
  const stats = fs.statSync(absolute, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(`${file} is not a file. Name a Markdown or text file.`, 2);
  if (stats.size > MAX_BYTES) throw new UserError(`${file} is over 1 MB. Put its rules in a smaller file.`, 2);
  let text: string;
  try {
    text = readText(absolute) ?? "";
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}`, 2);
  }
  if (/[\0\uFFFD]/.test(text)) throw new UserError(`${file} is not UTF-8 text. Save it as UTF-8.`, 2);
  return withLf(text).normalize("NFC");
}

function filesAt(name: string, cwd: string, workspace: Workspace): string[] {
  const at = path.resolve(cwd, name);
  const kind = workspace.kindOf(at);
  if (!kind) throw new UserError(`${name} does not exist. Name an instruction file, such as CLAUDE.md.`, 2);
  if (kind === "file") return [at];
  const inner = visibleNames(at, workspace).filter((entry) => entry !== "node_modules" && entry !== ".git");
  return inner.toSorted().flatMap((entry) => {
    const file = path.join(at, entry);
    if (fs.lstatSync(file).isDirectory()) return filesAt(file, cwd, workspace);
    return /\.mdc?$/.test(entry) && workspace.kindOf(file) === "file" ? [file] : [];
  });
}

function usualFiles(workspace: Workspace): string[] {
  const rules = instructionFiles.ruleFiles(workspace, []).filter(({ dead }) => !dead);
  return [...USUAL_FILES, ...rules.map((rule) => rule.path)]
    .map((file) => path.resolve(workspace.root, file))
    .filter((file) => workspace.kindOf(file) === "file");
}

/** The named files and folders, or else the project's instruction files. */
export function readDocuments(names: string[], cwd: string, workspace: Workspace): Document[] {
  const files = names.length > 0 ? names.flatMap((name) => filesAt(name, cwd, workspace)) : usualFiles(workspace);
  if (files.length === 0) {
    const nothingFound =
      names.length > 0 ? `no Markdown file in ${names.join(", ")}` : "no CLAUDE.md, AGENTS.md or .claude/rules/ here";
    throw new UserError(`There is ${nothingFound}. Name the file that holds your rules: rulesmith promote FILE`, 2);
  }
  // CLAUDE.md is often a link to AGENTS.md.
  const realFiles = files.map((file) => workspace.realPath(file));
  const distinct = files.filter((_, index) => realFiles.indexOf(realFiles[index] ?? "") === index);
  return distinct.map((absolute) => {
    const file = projectPath(absolute, workspace.root);
    const text = readProse(file, workspace) ?? "";
    return { file, text, prohibitions: findProhibitions(text).map((each) => ({ file, ...each })) };
  });
}
