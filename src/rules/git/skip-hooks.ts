import { callConfig } from "../../analysis/git/line/state.ts";
import { predictPush, staysInScratch } from "../../analysis/git/push.ts";
import { inScratchRepo } from "../../analysis/git/scratch.ts";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";

const RUN_HOOKS = ["commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert"];

/** The variables by which hook managers are switched off, with the values that do it. */
const OFF_SWITCHES: Record<string, RegExp> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(?:1|true)$/,
  LEFTHOOK: /^(?:0|false)$/,
  SKIP_SIMPLE_GIT_HOOKS: /^1$/,
  OVERCOMMIT_DISABLE: /^1$/,
  // These list the hooks to leave out. `SKIP` is pre-commit's and Overcommit's.
  SKIP: /^[a-z]/i,
  LEFTHOOK_EXCLUDE: /^[a-z]/i,
};

export const skipHooks = defineRule({
  id: "git/skip-hooks",
  summary: "A project's git hooks must not be skipped.",
  instead: "Let the hooks run and fix what they report. If a hook itself is broken, tell the user.",
  exceptBy: ["like"],
  programs: ["git"],
  examples: {
    denies: [
      "git commit --no-verify -m fix",
      "git commit -anm fix",
      "HUSKY=0 git push",
      "SKIP=lint git commit -m fix",
      "git -c core.hooksPath=/dev/null commit -m fix",
      "git config core.hooksPath /dev/null",
    ],
    passes: ['git commit -m "refuse --no-verify"', "git push -n", "HUSKY=0 npm ci", "git config core.hooksPath .husky"],
  },
  check(call) {
    const means = call.subcommand === "config" ? lastingSkip(call) : skipOf(call);
    if (!means) return "pass";
    const state = call.git;
    const scratch = call.subcommand === "push" ? staysInScratch(state, predictPush(state)) : inScratchRepo(state);
    if (scratch && !call.has("--global", "--system")) return "pass";
    const reason = `\`git ${call.subcommand}\` with ${means} would skip the project's git hooks`;
    // A variable such as `HUSKY=0` does the same for one call. A changed `core.hooksPath` may do more.
    const isOrdinary = !means.startsWith("core.hooksPath");
    return { verdict: "deny", reason, ...(isOrdinary && { like: `git ${call.subcommand} --no-verify` }) };
  },
});

function skipOf(call: Call): string | undefined {
  if (!RUN_HOOKS.includes(call.subcommand ?? "") || call.has("--dry-run")) return undefined;
  if (call.options.findLast(({ name }) => name === "--verify" || name === "--no-verify")?.name === "--no-verify")
    return "--no-verify";
  if (callConfig(call).some(([key]) => key === "core.hookspath")) return "core.hooksPath changed";
  const variable = Object.keys(OFF_SWITCHES).find((name) => OFF_SWITCHES[name]?.test(call.env[name] ?? ""));
  return variable && `${variable}=${call.env[variable]}`;
}

function lastingSkip({ operands }: Call): string | undefined {
  const [key = "", value] = operands.slice(-2);
  const nowhere = key.toLowerCase() === "core.hookspath" && (value === "" || value === "/dev/null");
  return nowhere ? "core.hooksPath pointing nowhere" : undefined;
}
