import type { Call } from "../../core/call.ts";
import { byName } from "../../lib/table.ts";
import { isSecretName, picksNoValue } from "./names.ts";

/** Tells from a call's operands, and its words as a whole, whether it prints a secret. */
type Prints = (operands: string, words: string, call: Call) => boolean;

const phrase =
  (pattern: RegExp, option = /^/): Prints =>
  (operands, words) =>
    pattern.test(operands) && option.test(words);
const either =
  (...tests: Prints[]): Prints =>
  (...call) =>
    tests.some((test) => test(...call));
const unless =
  (option: RegExp, test: Prints): Prints =>
  (operands, words, call) =>
    !option.test(words) && test(operands, words, call);
/** It prints one setting, which follows the phrase. */
const named =
  (pattern: RegExp): Prints =>
  (operands) =>
    isSecretName(pattern.exec(operands)?.[1] ?? "");

const optionValue = ({ args }: Call, name: RegExp): string | undefined =>
  args.flatMap((word, at) => (name.test(word) ? word.replace(name, "") || (args[at + 1] ?? "") : [])).at(-1);

/** The cloud CLIs print only what `--query` picks. */
const unlessQueried =
  (test: Prints): Prints =>
  (operands, words, call) =>
    test(operands, words, call) && !picksNoValue(optionValue(call, /^--query(?:=|$)/) ?? "");

const kubernetesSecret: Prints = (operands, _, call) => {
  const format = optionValue(call, /^(?:--output(?:=|$)|-o=?|--(?=template))/) ?? "";
  const showsData =
    /^(?:json|yaml)$|\.(?:data|stringData)\b/.test(format) &&
    !/range \$\w+, *\$\w+ *:= *\.data *\}\}\{\{ *\$k\w* *\}\}(?!.*\$v)/.test(format);
  return showsData && /(?:^| )get (?:\S+ )?(?:\S+,)?secrets?(?:[ /,]|$)/.test(operands);
};

export const STORES = byName<Prints>({
  "gh glab": either(phrase(/^auth (?:token|git-credential get)\b/), phrase(/^auth status/, / (?:-t|--show-token)\b/)),
  git: (operands, _, { stdin = "" }) =>
    /^credential(?:-\w+)? (?:fill|get)$/.test(operands) && !/^host=(?:localhost|127\.)/m.test(stdin),
  "vault bao": either(
    phrase(/^kv get\b|^print token/),
    unless(/ (?:sys|auth)\/|\/(?:roles?|config)\b/, phrase(/^read\b/)),
  ),
  "pass gopass": unless(/ (?:-c\d*|--clip)\b/, phrase(/^(?:show|otp|grep) \S|^[\w.-]+\/[\w./@-]*[^/]$/)),
  op: unless(
    / (?:-o|--out-file)\b/,
    either(phrase(/^read\b|^document get/), phrase(/^item get/, /--reveal|--otp|--format[= ]json/)),
  ),
  "bw bws": phrase(/^get (?:password|item|notes|totp)\b|^list items|^secret (?:get|list)/),
  security: phrase(/^find-(?:generic|internet)-password/, / -[a-z]*[wg]\b/),
  "secret-tool keyring": phrase(/^(?:lookup|search|get)\b/),
  "kubectl oc": either(
    kubernetesSecret,
    phrase(/(?:^| )config view/, /--raw|--flatten/),
    phrase(/(?:^| )create token\b/),
    phrase(/^whoami/, / (?:-t|--show-token)\b/),
  ),
  aws: unlessQueried(
    either(
      phrase(
        /\bsecretsmanager (?:batch-)?get-secret-value|\becr(?:-public)? get-login(?:-password)?\b|\bget-authorization-token|\beks get-token|\bgenerate-db-auth-token/,
      ),
      phrase(
        /\bsts (?:get-session-token|get-federation-token|assume-role)|\biam create-access-key|\bconfigure export-credentials/,
      ),
      phrase(/\bssm get-parameter/, / --with-decryption/),
      phrase(/\blambda get-function/, /--query[ =]\S*Environment(?:\.Variables)?(?: |$)/),
      named(/\bconfigure get (\S+)/),
    ),
  ),
  gcloud: unless(
    /--out-file/,
    phrase(/\bsecrets versions access\b|\bprint-(?:access|identity|refresh)-token|\bapi-keys get-key-string/),
  ),
  az: unlessQueried(
    phrase(
      /^keyvault secret show\b|^account get-access-token|\b(?:keys|credential) (?:list|show)$|\b(?:keys|credential) (?:list|show) (?<!^ad .*)|show-connection-string|\bappsettings list|\blist-keys\b|^ad .*\b(?:create-for-rbac|credential reset)\b/,
    ),
  ),
  heroku: either(
    phrase(/^auth:token|^config(?: [\w-]+)?$|^pg:credentials:url/),
    named(/^config:get (\S+)/),
    phrase(/^config:get \w*(?:DATABASE|REDIS)\w*URL/),
  ),
  "doppler infisical": unless(
    /--only-names/,
    either(phrase(/^secrets(?: get\b|$)|^export$/), phrase(/^secrets download/, /--no-file/)),
  ),
  railway: unless(/ --set\b/, phrase(/^(?:variables?|vars)(?: list)?$/)),
  "netlify ntl": either(named(/^env:get (\S+)/), phrase(/^env:list/, /--plain|--json/)),
  "fly flyctl wrangler": phrase(/^auth token|^tokens create/),
  firebase: phrase(/secrets:access\b/),
  supabase: phrase(/^projects api-keys/),
  sops: unless(/ (?:-i|--in-place|--output)(?:[ =]|$)/, (_, words) => / (?:-d|--decrypt|decrypt)(?: |$)/.test(words)),
  "ansible-vault": phrase(/^view\b/),
  "terraform tofu": named(/^output (\S+)/),
  pulumi: phrase(/^(?:config|stack)\b/, /--show-secrets/),
  "gpg gpg2": unless(/ (?:-o|--output) (?!- )/, phrase(/^/, /--export-secret-(?:sub)?keys?/)),
  rails: phrase(/^credentials:(?:show|fetch)/),
  dotenvx: either(phrase(/^get$/), named(/^get (\S+)/)),
});

/** Whether a call prints a value from a secret store, or a token that its program holds. */
export function printsStoredSecret(call: Call): boolean {
  // A word with spaces is a message or a query, and no part of the command's own grammar.
  const plain = (words: readonly (string | undefined)[]): string =>
    words.filter((word) => word && !/\s/.test(word)).join(" ");
  const operands = [call.subcommand ?? "", ...call.operands];
  // A word after an unknown option may be that option's value, so both readings count.
  return [operands, operands.filter((word) => !call.possibleValues.includes(word))].some((reading) =>
    STORES.get(call.program)?.(plain(reading), ` ${plain(call.args)}`, call),
  );
}
