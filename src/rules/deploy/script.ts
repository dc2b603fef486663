import path from "node:path";
import { defineRule } from "../../model/rule.ts";
import { family } from "../../shell/new-call.ts";
import { namedDeploy } from "./tasks.ts";

const RUNS_SCRIPT = "sh bash zsh dash node tsx ts-node zx bun python ruby php pwsh source . go".split(" ");
const SCRIPT = /\.(?:sh|bash|zsh|[cm]?[jt]s|py|rb|php|ps1)$|^(?:re)?deploy(?:[-_]|$)/;
/** The cheap test that nearly every call fails. */
const mayNameOne = (text: string): boolean =>
  ["deploy", "release", "publish", "ship", "promote", "rollout"].some((word) => text.includes(word));

export const script = defineRule({
  id: "deploy/script",
  summary: "A script named as a deploy is taken to be one: denied for production, asked about with no target.",
  instead:
    "If a staging or preview target is what the user wants, name it. Otherwise leave the script for the user to run.",
  examples: {
    stops: ["./deploy.sh production", "bash scripts/deploy-prod.sh", "node scripts/deploy.js"],
    passes: ["./deploy.sh staging", "./deploy.sh production --dry-run", "bash -n deploy.sh", "cat deploy.sh"],
  },
  check: (call, { policy }) => {
    const interpreted = RUNS_SCRIPT.includes(family(call.program));
    if (!mayNameOne(interpreted ? call.args.join(" ").toLowerCase() : call.program)) return "pass";
    // `pnpm deploy` and `yarn deploy` name a task, which the other rules judge.
    if (/^(?:pnpm|yarn|bun)$/.test(call.parent?.program ?? "") && call.parent?.args.includes(call.program))
      return "pass";
    const at = interpreted ? call.args.findIndex((arg) => !/^[-+]|^(?:run|pipefail)$/.test(arg)) : -1;
    // These check a script's syntax, run tests, or take code in place of a file.
    const onlyLooks = call.args
      .slice(0, Math.max(at, 0))
      .some((arg) => /^-\w*[ncml]\w*$|^--(?:check|test|eval)$/.test(arg));
    const runsNothing = call.program === "go" && call.args[0] !== "run";
    const name = interpreted ? path.basename(call.args[at] ?? "") : call.program;
    if (onlyLooks || runsNothing || !SCRIPT.test(name) || /\s/.test(call.args[at] ?? "")) return "pass";

    const deploy = namedDeploy(name, call.args.slice(at + 1), call, policy);
    if (!deploy || deploy.target === "safe") return "pass";
    return deploy.target === "production"
      ? { verdict: "deny", reason: `\`${name}\` would change production` }
      : { verdict: "ask", reason: `\`${name}\` names no target, so it may change production` };
  },
});
