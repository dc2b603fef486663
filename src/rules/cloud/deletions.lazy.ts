import { isElsewhere } from "../../analysis/bash/transfers.ts";
import { findPhrase, isDryRun, isOn, wordsOf } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import { byName } from "../../lib/table.ts";
import { usesEmulator } from "./emulator.ts";

const DELETES =
  /^(?:(?:batch|bulk|force)-?)?(?:delete|destroy|terminate|purge)$|^(?:rm|rb|del|remove|unset|wipe|prune|deletetable|deleteallrows)$/;
/** Verbs such as `delete-batch`. A function or a job is often named that way too. */
const COMPOUND_DELETES = /^(?:delete|destroy|terminate|purge)-|-(?:delete|destroy|rm)$/;
/** After one of these, any word is only a name or a topic. */
const OTHER_VERBS =
  /^(?:list|ls|describe|get|show|view|read|cat|create|add|new|set|put|update|cp|mv|ssh|exec|invoke|call|execute|tail|wait|help|docs|find|info|serve)$/;
/** These are verbs in some places and kinds of resource in others, so only a plain verb can follow them. */
const MAYBE_VERBS =
  /^(?:deploy|run|start|stop|restart|pause|resume|download|logs?|inspect|status|dev|open|link|init|publish|search|query|(?:get|set|add|list|describe|update)-.*)$/;
/** AWS names each operation `verb-noun`. Its `remove-` operations only take something off a list. */
const AWS_DELETES =
  /^(?:(?:batch|admin|force)-)?(?:delete|terminate|purge|deregister)(?:-|$)|^(?:rm|rb|schedule-key-deletion|close-account|release-address)$/;
/** First words of commands that change only this machine's settings. */
const LOCAL_GROUP =
  /^(?:auth|login|logout|alias|aliases|context|contexts|profile|profiles|plugins?|extensions?|components|completion|autocomplete|emulators?|cache|topic|bicep|settings|telemetry)$/;
/** Changes that remove a setting of a resource, and no resource or data. */
const SETTING = /^(?:tags?|labels?|acl|defacl|cors|access-restriction|network-rule)$/;

interface Grammar {
  /** Phrases that delete, where the verbs above do not tell. */
  also?: string;
  /** Phrases that have such a verb, and delete nothing at the provider. */
  harmless?: string;
  /** Its verb comes first, and what follows is paths. */
  verbFirst?: boolean;
  /** Phrases that make the last operand a mirror, and so delete what else it holds. */
  mirrors?: string;
}

const GRAMMARS = byName<Grammar>({
  aws: { harmless: "--generate-cli-skeleton, * * help", mirrors: "s3 sync --delete" },
  "aws-nuke": { also: "--no-dry-run" },
  "cloud-nuke": { also: "aws|gcp", harmless: "--list-resource-types" },
  gcloud: {
    harmless: "config, alpha|beta config|emulators|auth, workflows run, scheduler jobs run",
    mirrors: "storage rsync --delete-unmatched-destination-objects",
  },
  gsutil: { verbFirst: true, harmless: "rsync -n", mirrors: "rsync -d" },
  az: { also: "storage blob sync --delete-destination", harmless: "config, account clear, --what-if" },
  azcopy: { verbFirst: true, mirrors: "sync --delete-destination" },
  azd: { also: "down", harmless: "config, env" },
  wrangler: { harmless: "--local, --persist-to" },
  supabase: { harmless: "--local" },
  firebase: { harmless: "target:remove" },
  "vercel vc": { harmless: "git" },
  heroku: { also: "domains:clear", harmless: "run, local" },
  railway: { harmless: "run" },
  "fly flyctl": { also: "ips release", harmless: "wireguard|wg" },
  "atlas oci scw exo yc ibmcloud modal": { harmless: "config, migrate, run" },
  "bq cbt s3cmd s5cmd": { verbFirst: true, mirrors: "sync --delete-removed|--delete" },
  rclone: { verbFirst: true, also: "deletefile|cleanup", harmless: "-n", mirrors: "sync" },
  mc: { verbFirst: true, harmless: "--fake", mirrors: "mirror --remove" },
});

/** The words of a command up to its verb, if that verb deletes. `apps:destroy` counts as two words. */
function upToDeletingVerb(call: Call, { verbFirst }: Grammar): string[] | undefined {
  const typed: string[] = [];
  let mayBeName = false;
  for (const word of wordsOf(call)) {
    const parts = /^[a-z][\w:-]*$/.test(word) ? word.split(":") : [];
    const has = (verbs: RegExp): boolean => parts.some((part) => verbs.test(part));
    const isFirst = typed.length === 0 && !call.possibleValues.includes(word);
    if (isFirst && LOCAL_GROUP.test(parts[0] ?? "")) return undefined;
    if (has(DELETES) || (!mayBeName && has(COMPOUND_DELETES))) {
      return word === "remove" && SETTING.test(typed.at(-1) ?? "") ? undefined : [...typed, word];
    }
    if (has(OTHER_VERBS)) return undefined;
    if (typed.length === 0 && !isFirst) continue;
    if (verbFirst) return undefined;
    mayBeName ||= parts.length > 1 || has(MAYBE_VERBS);
    typed.push(word);
  }
  return undefined;
}

/** `aws SERVICE OPERATION`, if that operation deletes. */
function awsDeletion(call: Call): string[] | undefined {
  const words = wordsOf(call);
  // Route 53 deletes records through its one operation for all changes.
  if (words[0] === "route53" && /Action\W+DELETE/.test(call.args.join(" ") + (call.stdin ?? "")))
    return words.slice(0, 2);
  const at = words.findIndex((word) => AWS_DELETES.test(word));
  const before = words.slice(0, at).filter((word) => !call.possibleValues.includes(word));
  return at > 0 && before.length <= 1 && !OTHER_VERBS.test(words[at - 1] ?? "") ? words.slice(0, at + 1) : undefined;
}

/** The command's name, such as `gcloud sql instances delete`, if it would delete something at a provider. */
export function deletionOf(call: Call): string | undefined {
  const grammar = GRAMMARS.get(call.program) ?? {};
  if (isDryRun(call) || isOn(call, "--dry_run") || findPhrase(call, grammar.harmless) || usesEmulator(call)) {
    return undefined;
  }
  const mirror = findPhrase(call, grammar.mirrors);
  if (mirror) return mirror.rest.slice(1).some(isElsewhere) || call.program === "mc" ? mirror.name : undefined;
  const words = call.program === "aws" ? awsDeletion(call) : upToDeletingVerb(call, grammar);
  return words ? [call.program, ...words].join(" ") : findPhrase(call, grammar.also)?.name;
}
