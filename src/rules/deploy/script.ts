import path from "node:path";
import { SHELLS } from "../../analysis/bash/launches/shells.ts";
import { family, INTERPRETERS } from "../../analysis/bash/new-call.ts";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { namedDeploy } from "./names.ts";

const RUNS_SCRIPT = [...SHELLS, ...INTERPRETERS, "tsx", "ts-node", "zx", "bun", "pwsh", "source", ".", "go"];
const SCRIPT = /\.(?:sh|bash|zsh|[cm]?[jt]s|py|rb|php|ps1)$|(?:^|\.)(?:re)?deploy(?:[-_]|$)/;
/** The cheap test that nearly every call fails. */
const mayNameOne = (text: string): boolean =>
  ["deploy", "release", "publish", "ship", "promote", "rollout"].some((word) => text.includes(word));

/** These options check a script's syntax, run tests, or take code in place of a file. */
const RUNS_NO_FILE = /^-\w*[ncml]\w*$|^--(?:check|test|eval)$/;

/** The script that a call runs, by itself or through an interpreter, if its name may be a deploy's. */
function scriptRunBy({ program, args, parent }: Call): { name: string; args: string[] } | undefined {
  const interpreted = RUNS_SCRIPT.includes(family(program));
  if (!mayNameOne(interpreted ? args.join(" ").toLowerCase() : program)) return undefined;
  // `pnpm deploy` and `yarn deploy` name a task, which the other rules judge.
  if (parent && ["pnpm", "yarn", "bun"].includes(parent.program) && parent.args.includes(program)) return undefined;
  if (!interpreted) return { name: program, args };

  const at = args.findIndex((arg) => !/^[-+]|^(?:run|pipefail)$/.test(arg));
  const file = args[at];
  if (file === undefined || /\s/.test(file) || (program === "go" && args[0] !== "run")) return undefined;
  const runsFile = !args.slice(0, at).some((arg) => RUNS_NO_FILE.test(arg));
  return runsFile ? { name: path.basename(file), args: args.slice(at + 1) } : undefined;
}

export const script = defineRule({
  id: "deploy/script",
  summary: "A script named as a deploy is taken to be one: denied for production, asked about with no target.",
  instead:
    "If a staging or preview target is what the user wants, name it. Otherwise leave the script for the user to run.",
  remote: true,
  examples: {
    denies: ["./deploy.sh production", "bash scripts/deploy-prod.sh"],
    asks: ["node scripts/deploy.js"],
    passes: ["./deploy.sh staging", "./deploy.sh production --dry-run", "bash -n deploy.sh", "cat deploy.sh"],
  },
  check: (call, { policy }) => {
    const run = scriptRunBy(call);
    const deploy = run && SCRIPT.test(run.name) ? namedDeploy(run.name, run.args, call, policy) : undefined;
    if (!deploy || deploy.target === "safe") return "pass";
    return deploy.target === "production"
      ? { verdict: "deny", reason: `\`${deploy.name}\` would change production` }
      : { verdict: "ask", reason: `\`${deploy.name}\` names no target, so it may change production` };
  },
});
