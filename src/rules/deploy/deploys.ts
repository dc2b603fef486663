import path from "node:path";
import { findPhrase, isDryRun, wordsOf } from "../../analysis/phrase.ts";
import { type Call, callsBefore } from "../../core/call.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { wordsIn } from "../../lib/text.ts";
import { isWithin } from "../../workspace/paths.ts";
import { type Deploy, type Target, targetIn, targetInName, targetOf, targetOfCall } from "./target.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** The options that say where a deploy goes, under their main spellings. */
const TARGET_OPTIONS = `env environment environment-name config-env stage stage-name context kube-context kubeconfig
  namespace cluster profile aws-profile project project-name configuration subscription resource-group slot target-slot
  app remote to name stack stack-name service function-name deployment-group-name destination branch branch-name channel
  inventory limit config config-file var-file values filename kustomize compose-file spec chdir cwd working-dir appyaml
  endpoint-url var set set-string param parameters parameter-overrides extra-vars`;
const namesTarget = (option: string): boolean => wordsIn(TARGET_OPTIONS).includes(option.replace(/^--?/, ""));
const SERVICE_OPTION = /^--(?:name|app|service|function-name|project-name)$/;
/** Commands that choose the target of those that follow them. */
const CHOOSERS =
  "workspace select|new, config use-context, config set project, use, stack select, env checkout, environment";
/** Remotes that deploy whatever is pushed to them. */
const HOSTING_REMOTE = /heroku|dokku|^azure$|\.scm\.azurewebsites\.net|scalingo/;

/** The deploy that a call of a hosting, cloud or cluster tool would make, if it makes one. */
export function deployOf(call: Call, context: Context): Deploy | undefined {
  if (call.program === "git") return pushDeploy(call, context);
  const tool = TOOLS.get(call.program);
  if (!tool || isDryRun(call)) return undefined;
  const words = tool.words?.(wordsOf(call), call) ?? wordsOf(call);
  const find = (phrases?: string) => findPhrase(call, phrases, words);
  if (find(tool.harmless)) return undefined;
  const always = find(tool.production);
  if (always) return { name: always.name, target: "production" };

  const deploys = find(tool.deploys);
  const phrase = deploys ?? find(tool.ifNamed);
  if (!phrase) return undefined;
  const named = tool.targetOptions && call.values(...tool.targetOptions);
  const target = named ? targetOf(named, [], context.policy) : usualTarget(call, tool, phrase.rest, context);
  // A tool that makes previews by default does so only if its target is truly left out.
  const previews = !deploys && (named?.every(isKnown) ?? true);
  return { name: phrase.name, target: target === "unnamed" && previews ? "safe" : target };
}

function usualTarget(call: Call, tool: Tool, operands: string[], { workspace, policy }: Context): Target {
  // The folders above the project, such as `~/dev`, say nothing of the target.
  const local = (word: string): string =>
    !path.isAbsolute(word)
      ? word
      : isWithin(word, workspace.root)
        ? path.relative(workspace.root, word)
        : path.basename(word);
  const inProject = !call.remote && isWithin(call.cwd, workspace.root);
  const sources = call.values("--filename").includes("-") ? call.inputs.filter(isManifestSource) : [];
  const values = [...[call, ...sources].flatMap(targetValues), ...chosenEarlier(call)];
  const names = [
    ...(tool.targetOperands?.(operands) ?? operands).flatMap(targetIn),
    ...sources.flatMap((source) => source.operands.filter((word) => /[/.]/.test(word))),
    ...(tool.perFolder && inProject ? [call.cwd] : []),
  ];
  return targetOfCall(call, values, names, policy, local);
}

const targetValues = ({ options }: Call): string[] =>
  options.flatMap(({ name, value }) => {
    // `--only functions:preview` picks a function, and `--only hosting:staging` a site.
    if (name === "--only") return value?.split(",").filter((part) => part.startsWith("hosting:")) ?? [];
    if (value && SERVICE_OPTION.test(name)) return targetInName(value);
    return value && namesTarget(name) ? targetIn(value) : [];
  });

/** As in `kustomize build overlays/prod | kubectl apply -f -`. */
const isManifestSource = ({ program }: Call): boolean => ["kustomize", "kubectl", "helm", "cat"].includes(program);

function chosenEarlier(call: Call): readonly string[] {
  for (const earlier of callsBefore(call).reverse()) {
    if (/^kube(?:ctx|ns)$/.test(earlier.program) && /^(?:kubectl|helm)/.test(call.program)) return earlier.operands;
    const choice = earlier.program === call.program && findPhrase(earlier, CHOOSERS);
    if (choice) return choice.rest;
    const [plan] = earlier.program === call.program && earlier.subcommand === "plan" ? earlier.values("-out") : [];
    if (plan && call.operands.includes(plan)) return [...targetValues(earlier), ...chosenEarlier(earlier)];
  }
  return [];
}

function pushDeploy(call: Call, { policy }: Context): Deploy | undefined {
  const [remote] = call.operands;
  if (call.subcommand !== "push" || remote === undefined || isDryRun(call)) return undefined;
  if (remote === "origin") return undefined;
  const target = targetOf([], [remote], policy);
  // In a URL or a path, `prod` may only be part of a repository's name.
  const deploys = HOSTING_REMOTE.test(remote) || (target === "production" && !/[:/]/.test(remote));
  return deploys ? { name: `git push ${remote}`, target } : undefined;
}
