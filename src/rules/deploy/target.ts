import type { Call } from "../../core/call.ts";
import type { Policy } from "../../core/policy.ts";
import type { Outcome } from "../../core/rule.ts";

/** `safe` is a staging, preview or development target. */
export type Target = "production" | "safe" | "unnamed";

/** A deploy that a call would make. */
export interface Deploy {
  name: string;
  target: Target;
}

const SAFE =
  / (?:staging|stage|stg|preview|dev|devel|develop|development|qa|uat|sandbox|(?:pre|non) ?prod(?:uction)?) /;
/** These name a target as an option's value, but are too common in other names to count there. */
const SAFE_AS_VALUE =
  / (?:test|testing|local|localhost|localstack|kind|minikube|k3d|docker desktop|rancher desktop|orbstack|colima|pr) /;
const NOT_PRODUCTION = / (?:pre|non|not) prod(?:uction)?(?= )/g;
/** `NODE_ENV=production` is how any site is built, wherever it goes. */
const BUILD_MODE = /^(?:NODE|BABEL)_ENV$/;
/** `RAILS_ENV=production` is how a staging site runs too. */
const RUN_MODE = /^(?:RAILS|RACK|MIX|APP|FLASK|DJANGO)_ENV$/;
const TARGET_NAME =
  / (?:env|environment|stage|target|tier|profile|workspace|context|namespace|stack|project|app|cluster|kubeconfig|configuration) $/;

/** A name's words in lower case, with a space around each: `myApp-prod2` gives ` my app prod 2 `. What is skipped is left out. */
export const spaced = (name: string): string =>
  ` ${name
    .replace(/([a-z])(?=[A-Z\d])|([ -~])(?=[^ -~])|([^ -~])(?=[ -~])/g, "$& ")
    .toLowerCase()
    .replace(/[^a-z\d\u0080-\uffff]+/g, " ")
    .replace(/\b(?:no|skip|without) \w+ ?/g, "")
    .trim()} `;

/** What names the target. `values` are given for that purpose; `names` are tasks, files and services. */
export function targetOf(values: string[], names: string[], { productionWords }: Policy): Target {
  const [given, all] = [values.map(spaced), [...values, ...names].map(spaced)];
  const production = productionWords.map(spaced);
  if (all.some((name) => production.some((word) => name.replace(NOT_PRODUCTION, "").includes(word))))
    return "production";
  return all.some((name) => SAFE.test(name)) || given.some((value) => SAFE_AS_VALUE.test(value)) ? "safe" : "unnamed";
}

/** Words for a target that services are also named with, as in `dev-portal` and `link-preview`. */
const ALSO_IN_NAMES =
  / (?:(?:dev|devel|develop|development|qa|stage|sandbox|test|testing|local|kind|pr)(?= [a-z])|preview(?= ))/g;

/** What the name of a service says of its target. */
export const targetInName = (name: string): string =>
  /^[a-z]+$/.test(name) ? name : spaced(name).replace(ALSO_IN_NAMES, "");

/** The word itself, but of `NAME=value` the value, and that only if the name says that it is a target. */
export function targetIn(word: string): string[] {
  const [, name, value = ""] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
  if (name === undefined) return [word];
  return !BUILD_MODE.test(name) && TARGET_NAME.test(spaced(name)) ? [value] : [];
}

const targetsInEnv = ({ env }: Call, modes: boolean): string[] =>
  Object.entries(env).flatMap(([name, value]) => (RUN_MODE.test(name) === modes ? targetIn(`${name}=${value}`) : []));

/** The target of a call, by these words and its variables. A framework's mode counts only where nothing else does. */
export function targetOfCall(
  call: Call,
  values: string[],
  names: string[],
  policy: Policy,
  local = (word: string) => word,
): Target {
  const target = targetOf([...values, ...targetsInEnv(call, false)].map(local), names.map(local), policy);
  return target === "unnamed" ? targetOf(targetsInEnv(call, true), [], policy) : target;
}

/** What the rules say of a deploy: one to production is denied, and one that names no target is asked about. */
export function judgeDeploy({ name, target }: Deploy): Outcome {
  if (target === "safe") return "pass";
  return target === "production"
    ? { verdict: "deny", reason: `\`${name}\` would change production` }
    : { verdict: "ask", reason: `\`${name}\` names no target, so it may change production` };
}
