// Records what a release stores and prints: `npx tsx test/release/record.ts PATH/TO/dist/rulesmith.cjs`.
// Run it once for each release, and never edit what it wrote.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { writeFiles } from "../support/files.ts";
import { JSON_CALLS, USE_PNPM, USER_FILES } from "./project.ts";
import { commandsAndFlags, jsonOutputs } from "./surface.ts";

const CLIENTS = "claude,codex,gemini,copilot,opencode";
const bin = path.resolve(process.argv[2]);
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-release-")));
const home = path.join(root, "home");
const env = { PATH: process.env.PATH, HOME: home, TMPDIR: root, GIT_CONFIG_NOSYSTEM: "1" };

const run = (command, args, options) =>
  spawnSync(command, args, { cwd: path.join(home, "project"), env, encoding: "utf8", ...options });
const rulesmith = (args, options) => run(process.execPath, [bin, ...args], options);

function must({ status, stdout, stderr }, expected = 0) {
  if (status !== expected) throw new Error(`Exit status ${status}:\n${stdout}${stderr}`);
  return stdout;
}

const sh = (command) => must(run("sh", ["-ec", command]));
const json = (...args) => JSON.parse(must(rulesmith(args)));
const hook = (command) =>
  rulesmith(["hook"], { input: JSON.stringify({ session_id: "s", tool_name: "Bash", tool_input: { command } }) });

function discard(prepare, command) {
  sh(prepare);
  must(hook(command));
  sh(command);
}

function useRelease() {
  writeFiles(home, USER_FILES);
  sh("git init -qb main; git add -A; git commit -qm Start; git switch -qc feature");
  const forge = ["forge", "start", "Write out.txt", "--agent-command", `node ${home}/agent.mjs`, "--runs", "1"];
  must(rulesmith([...forge, "--check", "sh check.sh", "--name", "finished"]));
  sh("touch ~/out-of-order");
  must(rulesmith([...forge, "--check", "sh check.sh", "--name", "halted"]), 1);
  sh("rm ~/out-of-order");

  must(rulesmith(["init", "--agent", CLIENTS, "--git-hooks", "--github"]));
  must(rulesmith(["init", "--agent", CLIENTS, "--user"]));

  must(rulesmith(["promote", "--agent", "host", "AGENTS.md", "CLAUDE.md"]));
  const input = JSON.stringify({ answers: [{ for: "P1", rules: [USE_PNPM] }] });
  must(rulesmith(["promote", "submit", json("promote", "next").id], { input }));

  for (const command of ["git push origin main", "docker compose down -v db", "ls"]) hook(command);
  discard(
    "git switch -qc doomed; echo branched >src/app.ts; git commit -qm Work src; git switch -q feature",
    "git branch -D doomed",
  );
  discard("echo stashed >src/app.ts; git stash push -qm Idea src", "git stash drop");
  discard("echo 'moment()' >src/app.ts; echo untracked >src/new.ts", "rm -rf src");
  sh("git restore src");
}

/** Every file that was stored. A line stands in for each large one that `init` only copies, such as the runtime. */
function storedFiles() {
  const isKept = (name) => !/^\.cache\/|\.html$|\/\.git\/(?!hooks\/[^.]*$|info\/|\.rulesmith\/)/.test(name);
  const names = fs.readdirSync(home, { recursive: true }).filter(isKept).sort();
  const files = names.filter((name) => fs.statSync(path.join(home, name)).isFile());
  const digest = (text) => createHash("sha256").update(text).digest("hex");
  const swaps = [[root, "{{root}}"]];
  const entries = files.map((name) => {
    const text = fs.readFileSync(path.join(home, name), "utf8");
    if (!/\/(runtime|references)\/|\.schema\.json$/.test(name)) return [name, text];
    const standIn = `// ${path.basename(name)}\n`;
    swaps.push([digest(text), digest(standIn)]);
    return [name, standIn];
  });
  const swapped = (text) => swaps.reduce((result, [from, to]) => result.replaceAll(from, to), text);
  return Object.fromEntries(entries.map(([name, text]) => [name, swapped(text)]));
}

useRelease();
const version = must(rulesmith(["--version"])).trim();
const recorded = {
  "files.json": storedFiles(),
  "repository.txt": sh("git fast-export --all").replaceAll(root, "{{root}}"),
  "lists.json": { log: json("log", "--all", "--json").entries, saves: json("undo", "--json") },
  "surface.json": {
    commands: commandsAndFlags(rulesmith),
    rules: json("rules", "--json").rules.map(({ id }) => id),
    outputs: jsonOutputs(rulesmith, JSON_CALLS),
  },
};
writeFiles(path.resolve(import.meta.dirname, "../fixtures/releases", version), recorded);
fs.rmSync(root, { recursive: true });
