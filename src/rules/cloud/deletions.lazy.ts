import { isElsewhere } from "../../analysis/bash/transfers.ts";
import { findPhrase, isDryRun, isOn, wordsOf } from "../../analysis/phrase.ts";
import type { Call } from "../../core/call.ts";
import { byName } from "../../lib/table.ts";
import { hostOf, isLoopback } from "../http/hosts.ts";

const DELETES =
  /^(?:(?:batch|bulk|force|admin|object)-?)?(?:delete|destroy|terminate|purge)(?:-|$)|-(?:delete|destroy|rm)$|^(?:rm|rb|del|remove|unset|wipe|prune|deletetable|deleteallrows)$/;
/** After one of these, a word such as `delete` is only a name or a topic. */
const OTHER_VERBS =
  /^(?:list|ls|describe|get|show|view|read|cat|create|add|new|set|put|update|cp|mv|ssh|exec|invoke|call|execute|query|tail|wait|help|docs|search|find|info|serve|dev)(?:-|$)/;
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
  gcloud: {
    harmless: "config, alpha|beta config|emulators|auth",
    mirrors: "storage rsync --delete-unmatched-destination-objects",
  },
  gsutil: { verbFirst: true, harmless: "rsync -n", mirrors: "rsync -d" },
  az: { harmless: "config, account clear, --what-if" },
  azcopy: { verbFirst: true, mirrors: "sync --delete-destination" },
  azd: { also: "down", harmless: "config, env" },
  wrangler: { harmless: "--local, --persist-to" },
  supabase: { harmless: "--local" },
  firebase: { harmless: "target:remove" },
  "vercel vc": { harmless: "git" },
  heroku: { harmless: "run, local" },
  railway: { harmless: "run" },
  "fly flyctl": { harmless: "wireguard|wg" },
  "atlas oci scw exo yc ibmcloud modal": { harmless: "config, migrate, run" },
  "bq cbt s3cmd s5cmd": { verbFirst: true, mirrors: "sync --delete-removed|--delete" },
  rclone: { verbFirst: true, also: "deletefile|cleanup", harmless: "-n", mirrors: "sync" },
  mc: { verbFirst: true, harmless: "--fake", mirrors: "mirror --remove" },
});

const ENDPOINT = /endpoint|EMULATOR_HOST$|connection.string/i;
const EMULATOR = /^(?:localstack|minio|azurite|moto|dynamodb-local|host\.docker\.internal)$/;

function usesEmulator(call: Call): boolean {
  const settings = [...call.options.map(({ name, value }) => [name, value]), ...Object.entries(call.env)];
  return settings.some(([name = "", value = ""]) => {
    if (/profile$/i.test(name)) return EMULATOR.test(value);
    if (name === "--project" && call.program === "firebase") return value.startsWith("demo-");
    if (!ENDPOINT.test(name)) return false;
    return (
      /UseDevelopmentStorage=true|devstoreaccount1/.test(value) ||
      isLoopback(hostOf(value)) ||
      EMULATOR.test(hostOf(value))
    );
  });
}

/** The words of a command up to its verb, if that verb deletes. `apps:destroy` counts as two words. */
function upToDeletingVerb(call: Call, { verbFirst }: Grammar): string[] | undefined {
  const words = wordsOf(call);
  const typed: string[] = [];
  for (const word of words) {
    const parts = /^[a-z][\w:-]*$/.test(word) ? word.split(":") : [];
    const mayBeValue = call.possibleValues.includes(word);
    if (typed.length === 0 && !mayBeValue && LOCAL_GROUP.test(parts[0] ?? "") && call.program !== "aws") {
      return undefined;
    }
    if (parts.some((part) => (call.program === "aws" ? AWS_DELETES : DELETES).test(part))) {
      return SETTING.test(typed.at(-1) ?? "") && word === "remove" ? undefined : [...typed, word];
    }
    if (mayBeValue && typed.length === 0) continue;
    const isLast = verbFirst || parts.length > 1 || (call.program === "aws" && typed.length === 1);
    if (parts.some((part) => OTHER_VERBS.test(part)) || (isLast && !mayBeValue)) return undefined;
    typed.push(word);
  }
  return undefined;
}

/** The command's name, such as `gcloud sql instances delete`, if it would delete something at a provider. */
export function deletionOf(call: Call): string | undefined {
  const grammar = GRAMMARS.get(call.program) ?? {};
  if (isDryRun(call) || isOn(call, "--dry_run") || findPhrase(call, grammar.harmless) || usesEmulator(call)) {
    return undefined;
  }
  const mirror = findPhrase(call, grammar.mirrors);
  if (mirror) return mirror.rest.slice(1).some(isElsewhere) || call.program === "mc" ? mirror.name : undefined;
  const words = upToDeletingVerb(call, grammar);
  return words ? [call.program, ...words].join(" ") : findPhrase(call, grammar.also)?.name;
}
