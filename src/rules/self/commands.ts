import { type Call, parentsOf } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { resolveIn } from "../../workspace/paths.ts";
import { runningPlugin } from "../../workspace/runtime.ts";

const RULESMITH =
  /(?:^|\/)(?:rulesmith(?:@[^/]*|\.cjs)?|rulesmith\/(?:runtime|dist)\/cli\.cjs|\.rulesmith\/runtime\/cli\.cjs)$/;

/** The words that rulesmith itself would be given, however it is launched. */
function ownWords({ program, args, script }: Call): readonly string[] | undefined {
  if (RULESMITH.test(program)) return args;
  if (script && RULESMITH.test(script.path)) return script.args;
  // pnpm and yarn run a program behind more options and subcommands than the analysis knows.
  const at = program === "pnpm" || program === "yarn" ? args.findIndex((arg) => RULESMITH.test(arg)) : -1;
  return at < 0 ? undefined : args.slice(at + 1);
}

/** These give a program a terminal, on which the agent could type the yes. */
const MAKES_TERMINAL = ["script", "unbuffer", "expect", "winpty", "tmux", "screen"];

function effectOf(words: readonly string[], call: Call): string | undefined {
  const command = words.find((word) => !word.startsWith("-"));
  if (command === undefined || words[1] === "-h" || words.includes("--dry-run")) return undefined;
  if (!isKnown(command)) return "rulesmith would run a command that cannot be worked out";
  if (command === "allow") return "`rulesmith allow` would add an exception to the policy";
  if (command === "uninstall") return "`rulesmith uninstall` would remove Guard";
  if (command === "init" && words.includes("--update-packs"))
    return "`rulesmith init --update-packs` may change the rules";
  if (command !== "promote" && command !== "learn") return undefined;
  if (words.some((word) => word === "--yes" || word === "-y"))
    return `\`rulesmith ${command} --yes\` would change the policy unseen`;
  const mayAccept =
    words.some((word) => /^-*$/.test(word.split(UNKNOWN)[0] ?? "") && !isKnown(word)) ||
    parentsOf(call).some(({ program }) => MAKES_TERMINAL.includes(program));
  return mayAccept && words[1] !== "submit"
    ? `\`rulesmith ${command}\`, run in this way, could accept its own proposals`
    : undefined;
}

export const commands = defineRule({
  id: "self/commands",
  summary: "Only a person adds an exception, changes the policy or removes Guard.",
  instead: "Give the user the command and your reason, so that they can decide.",
  examples: {
    asks: [
      "rulesmith allow git/reset-hard --command 'git reset --hard' --reason tidy",
      "npx rulesmith@latest uninstall",
      "node .rulesmith/runtime/rulesmith.cjs uninstall",
      "pnpm rulesmith promote --yes",
      "rulesmith learn --no-model --yes",
      "yes | script -qc 'rulesmith learn finish' /dev/null",
      "rulesmith init --update-packs",
    ],
    passes: [
      "rulesmith check 'rulesmith uninstall'",
      "rulesmith doctor",
      "rulesmith allow --help",
      "rulesmith promote",
      "rulesmith learn --agent host",
    ],
  },
  check(call, { workspace }) {
    const words = ownWords(call) ?? [];
    const isRunningPlugin = (word: string) => workspace.realPath(resolveIn(call.cwd, word)) === runningPlugin();
    const replacesPlugin = words[0] === "plugin" && words.some(isRunningPlugin);
    const reason = replacesPlugin
      ? "`rulesmith plugin` would replace the plugin that is running"
      : effectOf(words, call);
    return reason ? { verdict: "ask", reason } : "pass";
  },
});
