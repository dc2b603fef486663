import fs from "node:fs";
import path from "node:path";
import { analyze } from "../../../analysis/analyze.ts";
import type { Call } from "../../../core/call.ts";
import { isKnown } from "../../../core/unknown.ts";
import { unique } from "../../../lib/list.ts";
import { openWorkspace } from "../../../workspace/open.ts";
import { isWithin, projectPath } from "../../../workspace/paths.ts";

const CHECKER_NAME = /check|verif|grad(?:e\b|er|ing)|scor(?:e\b|er)|eval|valid|judge|expect|golden|answer|test|spec\b/i;
const CHECKER_FOLDER = /^[._]?(?:checks?|checkers?|graders?|grading|evals?|verify|verifier)$/i;

const callsOf = (command: string, cwd: string): readonly Call[] =>
  analyze({ kind: "run", shell: "bash", command, cwd }, openWorkspace(cwd), { wrappers: [] }).calls;

/** A path that a call names, from the project's root. It stays as it was written unless the line changed folder. */
const fromRoot = (word: string, { cwd }: Call, root: string): string =>
  cwd === root || path.isAbsolute(word) ? word : path.relative(root, path.resolve(cwd, word));

/** The scripts that a check command runs, but for those that the task is about: they are the work under test. */
export function checkerScripts(check: string, task: string, root: string): string[] {
  const scripts = callsOf(check, root).flatMap((call) => (call.script ? fromRoot(call.script.path, call, root) : []));
  return unique(scripts).filter((script) => {
    const name = path.basename(script);
    return isKnown(script) && !script.includes("*") && (CHECKER_NAME.test(name) || !task.includes(name));
  });
}

/**
 * What to keep out of a workspace, relative to the project: the checker's scripts, the files of expected answers
 * that it is given, and a folder that is named as the checker's own.
 */
export function checkerFiles(check: string, task: string, root: string): string[] {
  const isGiven = (word: string): boolean => CHECKER_NAME.test(path.basename(word)) && !task.includes(word);
  const calls = callsOf(check, root);
  // A wrapper's words name a task or repeat the command behind it.
  const wrappers = new Set(calls.map(({ parent }) => parent));
  const given = calls.flatMap((call) => [
    ...(wrappers.has(call) ? [] : call.args.filter(isGiven).map((word) => fromRoot(word, call, root))),
    ...call.files.map((use) => projectPath(use.path, root)).filter(isGiven),
  ]);
  const words = [...checkerScripts(check, task, root), ...given];
  return unique(
    words.flatMap((word) => {
      const file = path.resolve(root, word);
      if (word.length > 255 || !isWithin(file, root) || !fs.existsSync(file)) return [];
      const parts = projectPath(file, root).split("/");
      const own = parts.findIndex((part) => CHECKER_FOLDER.test(part));
      if (own >= 0) return parts.slice(0, own + 1).join("/");
      return fs.statSync(file).isFile() ? parts.join("/") : [];
    }),
  );
}
