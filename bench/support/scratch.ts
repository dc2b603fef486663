import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const BIN = path.resolve(import.meta.dirname, "../../dist/rulesmith.cjs");

export interface Scratch {
  /** Holds the home, and anything else that should go when the topic ends. */
  root: string;
  home: string;
  project: string;
  /** Nothing is inherited: `NODE_EXTRA_CA_CERTS` alone triples the time that Node takes to start. */
  env: Record<string, string>;
  git(...args: string[]): string;
  rulesmith(...args: string[]): string;
  write(files: Record<string, string>): void;
  /** The shell command that `init` installed for one of Claude Code's events. */
  hookCommand(event?: string): string;
}

const made: string[] = [];

export function removeScratch(): void {
  for (const root of made.splice(0)) fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}

/** A throwaway home with one git project, which has `files` committed and is on a feature branch. */
export function scratch(files: Record<string, string> = {}): Scratch {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-bench-")));
  made.push(root);
  const home = path.join(root, "home");
  const project = path.join(home, "project");
  const env = {
    PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: home,
    LANG: "C.UTF-8",
    // A topic measures fresh processes, unless it says otherwise.
    RULESMITH_RESIDENT: "0",
    GIT_CONFIG_NOSYSTEM: "1",
    CLAUDE_PROJECT_DIR: project,
  };
  const run = (program: string, args: string[]): string =>
    execFileSync(program, args, { cwd: project, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  const git: Scratch["git"] = (...args) => run("git", args);
  const write: Scratch["write"] = (more) => {
    for (const [name, text] of Object.entries(more)) {
      const file = path.resolve(project, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    }
  };

  write({ "../.gitconfig": "[user]\nname = Bench\nemail = bench@example.invalid\n", "README.md": "# Project\n" });
  write(files);
  git("init", "-qb", "main");
  git("remote", "add", "origin", path.join(root, "origin.git"));
  git("add", "-A");
  git("commit", "-qm", "Start");
  git("switch", "-qc", "feature");

  const hookCommand: Scratch["hookCommand"] = (event = "PreToolUse") =>
    JSON.parse(fs.readFileSync(path.join(project, ".claude/settings.json"), "utf8")).hooks[event][0].hooks[0].command;
  const rulesmith: Scratch["rulesmith"] = (...args) => run(process.execPath, [BIN, ...args]);
  return { root, home, project, env, git, write, hookCommand, rulesmith };
}
