import { OWN_COMMANDS } from "../../analysis/package-scripts.ts";
import { findPhrase, isDryRun, wordsOf } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import type { Policy } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { anyOf, byName, entryOf, type Names } from "../../lib/table.ts";
import { PACKAGE_MANAGERS, RUN_VERBS, readPackage } from "../../workspace/package.ts";
import { namedDeploy } from "./names.ts";
import { type Deploy, targetIn, targetOf } from "./target.ts";
import { TOOLS } from "./tools.ts";

/** The tasks that a call of a task runner names, from its subcommand and operands. */
type Tasks = (words: string[], call: Call) => string[];

const after =
  (...verbs: string[]): Tasks =>
  (words, call) =>
    findPhrase(call, verbs.join("|"), words)?.rest.slice(0, 1) ?? [];
/** `run` may be left out, but for the runner's own commands. */
const optionalRun =
  (...own: string[]): Tasks =>
  (all, call) => {
    const words = all.slice(all[0] === "workspace" ? 2 : 0);
    const run = findPhrase(call, "run|run-script", words);
    if (run) return run.rest.slice(0, 1);
    const [first = ""] = words;
    const mayBeValue = call.possibleValues.includes(first) && !OWN_COMMANDS.includes(first);
    return words.slice(0, mayBeValue ? 2 : 1).filter((word) => !own.includes(word));
  };
const every: Tasks = (words) => words.filter((word) => !word.includes("="));

const RUNNERS = byName<Tasks>({
  npm: after(...RUN_VERBS),
  "pnpm bun": optionalRun("deploy", "publish"),
  yarn: optionalRun("publish"),
  "composer mise": optionalRun(),
  node: (_, call) => call.values("--run"),
  deno: after("task"),
  lerna: after("run"),
  cargo: after("xtask", "make"),
  "make gmake task rake mage gulp grunt fab invoke inv poe turbo gradle gradlew": every,
  just: (words) => words.slice(0, 1),
  nx: (words, call) => [...(words[0] === "run" ? words.slice(1, 2) : words.slice(0, 1)), ...call.values("--target")],
});

export const DEPLOYERS: Names = anyOf(["git"], RUNNERS, TOOLS);

/** In text that does not parse, Node is far more often given code than a task. */
export const mayDeploy = (word: string): boolean => word !== "node" && DEPLOYERS.includes(word);

/** The deploy that a call of a task runner would make, if one of its tasks is named as one. */
export function taskDeployOf(call: Call, { policy, workspace }: Context): Deploy | undefined {
  const tasks = RUNNERS.get(call.program)?.(wordsOf(call), call) ?? [];
  const deploys = tasks.flatMap((task) => {
    const deploy = namedDeploy(task, argumentsOf(task, tasks, call, policy), call, policy);
    // npm has no dry run for a script: it takes the option for itself, and runs the script all the same.
    const rehearses = () => call.program !== "npm" && (isDryRun(call) || call.has("--list", "--tasks", "--summary"));
    if (!deploy || rehearses()) return [];
    // What a package script runs is judged too, so its name need not repeat the target that it names itself.
    if (deploy.target === "unnamed" && targetOf([], scriptWords(task, call, workspace), policy) === "safe") return [];
    return { ...deploy, name: `${call.program} ${call.subcommand === "run" ? "run " : ""}${task}` };
  });
  return deploys.find(({ target }) => target === "production") ?? deploys.find(({ target }) => target === "unnamed");
}

/** What follows a task, other tasks aside, with the variables set before it. */
function argumentsOf(task: string, tasks: string[], { args, program }: Call, { productionWords }: Policy): string[] {
  const at = args.indexOf(task);
  const passedOn = args.includes("--") ? args.indexOf("--") : args.length;
  return args.filter((arg, index) => {
    // In `make deploy test` the other task says nothing of the target, but in `fab production deploy` it does.
    if (tasks.includes(arg)) return arg === "staging" || productionWords.includes(arg);
    if (index <= at) return /^\w+=/.test(arg);
    return !(program === "npm" && index < passedOn && /^--dry-run/.test(arg));
  });
}

function scriptWords(task: string, { program, cwd, remote }: Call, workspace: Workspace): string[] {
  if (remote || !(PACKAGE_MANAGERS.includes(program) || program === "node")) return [];
  const script = entryOf(readPackage(cwd, workspace)?.scripts, task);
  if (typeof script !== "string") return [];
  // Steps before the last one only build, and `/dev/null` is no target.
  const lastStep = script.split("&&").at(-1) ?? "";
  return lastStep
    .split(/\s+/)
    .filter((word) => !word.includes("/dev/"))
    .flatMap(targetIn);
}
