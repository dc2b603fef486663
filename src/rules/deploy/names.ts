import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { Policy } from "../../core/policy.ts";
import { wordsIn } from "../../lib/text.ts";
import { type Deploy, spaced, targetIn, targetOfCall } from "./target.ts";

const DEPLOYS = "deploy redeploy";
/** As often as not these only build, as in `make release`. They count where production is named. */
const MAY_DEPLOY = "release publish ship promote rollout push apply";
/** Whole names that are surely a release. */
const RELEASES = ["publish", "publish sh", "release sh"];
/** Named after `prisma migrate deploy`, which is everyday work on a local database. */
const MIGRATES = "db migrate migration migrations prisma";
/** A name with one of these is about a deploy, and makes none. */
const ABOUT = `check checks lint validate verify dry dryrun plan diff status log logs list ls info help show print notes
  prepare prep spec smoke synth key keys util utils helper helpers`;
/** So is a name that starts with one of these. */
const OTHER_VERBS = "test pre post generate gen clean install compile assemble bundle";
/** So are `build-deploy-image`, `deploy:e2e`, `deploy.config.js` and `deploy.test.ts`. */
const BESIDE_A_DEPLOY = [
  /^ build (?!and |deploy $|deploy prod)/,
  / e 2 e /,
  / config [cm]?[jt]s /,
  / test (?:[cm]?[jt]s|py|sh) $/,
];
const ONLY_LOOKS = /^(?:--(?:dry-?run(?:=true)?|check|plan|help)|-h|status|logs|plan|diff|list)$/i;

const hasAny = (words: readonly string[], list: string): boolean => wordsIn(list).some((word) => words.includes(word));

/** How sure a name makes it that the task deploys. */
function claimOf(name: string): "surely" | "maybe" | undefined {
  const text = spaced(name);
  const words = wordsIn(text);
  const deploys = hasAny(words, DEPLOYS);
  if (!deploys && !hasAny(words, MAY_DEPLOY)) return undefined;
  const isOtherWork =
    hasAny(words, ABOUT) || hasAny(words.slice(0, 1), OTHER_VERBS) || BESIDE_A_DEPLOY.some((each) => each.test(text));
  if (isOtherWork) return undefined;
  const surely = deploys ? !hasAny(words, MIGRATES) : RELEASES.includes(text.trim());
  return surely ? "surely" : "maybe";
}

/** `--prod` and `production` name the target. The value of an option such as `--message` or `--mode` does not. */
const targetsAmong = (args: readonly string[]): string[] =>
  args.flatMap((arg, index) => {
    if (/\s/.test(arg) || ["--mode", "--message", "-m"].includes(args[index - 1] ?? "")) return [];
    return targetIn(path.isAbsolute(arg) ? path.basename(arg) : arg);
  });

/** The deploy that a task or script makes, as far as its name and arguments tell. */
export function namedDeploy(name: string, args: readonly string[], call: Call, policy: Policy): Deploy | undefined {
  const claim = claimOf(name);
  if (!claim || args.some((arg) => ONLY_LOOKS.test(arg))) return undefined;
  const endsInTarget = / (?:test|local) $/.test(spaced(name));
  const values = [...targetsAmong(args), ...(endsInTarget ? [name] : [])];
  const target = targetOfCall(call, values, [name], policy);
  return claim === "surely" || target === "production" ? { name, target } : undefined;
}
