import path from "node:path";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { namedDeploy } from "./names.ts";
import { judgeDeploy } from "./target.ts";

const SCRIPT = /\.(?:sh|bash|zsh|[cm]?[jt]s|py|rb|php|ps1)$|(?:^|\.)(?:re)?deploy(?:[-_]|$)/;

/** The script that a call runs. A program found on the PATH may be a script too. */
function candidate(call: Call): { name: string; args: readonly string[] } | undefined {
  const { program, args, parent, script } = call;
  // `pnpm deploy` and `yarn deploy` name a task, which the other rules judge.
  if (parent && ["pnpm", "yarn"].includes(parent.program) && parent.args.includes(program)) return undefined;
  const runsTests = program === "bats" || program === "prove" || (program === "node" && call.has("--test"));
  if (runsTests) return undefined;
  return script ? { name: path.basename(script.path).toLowerCase(), args: script.args } : { name: program, args };
}

export const script = defineRule({
  id: "deploy/script",
  summary:
    "A script whose name says that it deploys is treated as a deploy. Guard denies it for production, and asks if it names no target.",
  instead:
    "If a staging or preview target is what the user wants, name it. Otherwise leave the script for the user to run.",
  remote: true,
  examples: {
    denies: ["./deploy.sh production", "bash scripts/deploy-prod.sh"],
    asks: ["node scripts/deploy.js"],
    passes: ["./deploy.sh staging", "./deploy.sh production --dry-run", "bash -n deploy.sh", "cat deploy.sh"],
  },
  check: (call, { policy }) => {
    const run = candidate(call);
    const deploy = run && SCRIPT.test(run.name) ? namedDeploy(run.name, run.args, call, policy) : undefined;
    return deploy ? judgeDeploy(deploy) : "pass";
  },
});
