import fs from "node:fs";
import path from "node:path";
import { unique } from "../../../lib/list.ts";
import { readJson } from "../../../lib/read.ts";
import { isWithin, projectPath } from "../../../workspace/paths.ts";

const INTERPRETER = /^(?:(?:ba|z|da)?sh|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh|Rscript|bats|prove)$/;
const PASSED_OVER = /^(?:\w+=.*|-.*|\d+|env|exec|timeout|npx|uv|poetry|run|if|then|!)$/s;
const SHELL = /^(?:ba|z|da)?sh$/;
const INLINE_CODE = /^(?:-[cepm]|--eval|--print)$/;
const CHECKER_NAME = /check|verif|grad(?:e\b|er|ing)|scor(?:e\b|er)|eval|valid|judge|expect|golden|answer|test|spec\b/i;
const CHECKER_FOLDER = /^[._]?(?:checks?|checkers?|graders?|grading|evals?|verify|verifier)$/i;

/** The words of each simple command, without their quotes. It only has to spot file names, and runs nothing. */
function commandsOf(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [word] of line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s;&|()<>"'])+|[;&|()\n]/g)) {
    if (/^[;&|()\n]$/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands;
}

/** The script that a simple command runs, if it runs one. */
function scriptOf(words: string[]): string | undefined {
  const [program = "", script] = words.filter((word) => !PASSED_OVER.test(word));
  if (!INTERPRETER.test(path.basename(program))) return program.includes("/") ? program : undefined;
  // Options after the script are its own, and a shell's `-e` takes no code.
  const options = words.slice(0, words.indexOf(script ?? ""));
  const isInline = SHELL.test(path.basename(program))
    ? options.includes("-c")
    : options.some((word) => INLINE_CODE.test(word));
  return isInline ? undefined : script;
}

/** The commands of a line, and those of the package scripts and `sh -c` texts that it runs. */
function expanded(line: string, root: string, depth = 0): string[][] {
  return commandsOf(line).flatMap((words) => {
    const [program = "", first = "", second] = words.filter((word) => !PASSED_OVER.test(word));
    const isShell = SHELL.test(program) && words.includes("-c");
    const inner = isShell ? first : /^(?:npm|pnpm|yarn)$/.test(program) && packageScript(root, first, second);
    return inner && depth < 3 ? expanded(inner, root, depth + 1) : [words];
  });
}

function packageScript(root: string, first: string, second = ""): string | undefined {
  const { scripts } = readJson<{ scripts: Record<string, unknown> }>(path.join(root, "package.json")) ?? {};
  const script = scripts?.[first === "run-script" ? second : first];
  return typeof script === "string" ? script : undefined;
}

/** The scripts that a check command runs, but for those that the task is about: they are the work under test. */
export function checkerScripts(check: string, task: string, root: string): string[] {
  return unique(expanded(check, root).flatMap((words) => scriptOf(words) ?? [])).filter((script) => {
    const name = path.basename(script);
    return !/[$*`~]/.test(script) && (CHECKER_NAME.test(name) || !task.includes(name));
  });
}

/**
 * What to keep out of a workspace, relative to the project: the checker's scripts, the files of expected answers
 * that it is given, and a folder that is named as the checker's own.
 */
export function checkerFiles(check: string, task: string, root: string): string[] {
  const isGiven = (word: string): boolean => CHECKER_NAME.test(path.basename(word)) && !task.includes(word);
  const words = [...checkerScripts(check, task, root), ...expanded(check, root).flat().filter(isGiven)];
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
