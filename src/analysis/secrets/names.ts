const SECRET_WORD =
  /(?:secret|token|password|passwd|passphrase|credential|apikey|accesskey|privatekey|secretkey)$|^(?:secrets|credentials|creds)$/;
/** These name a secret only after another word: `DB_PASS`, but not `PWD`. */
const SECRET_ENDING = /^(?:pass|pwd|pw|pat|auth|dsn|salt)$/;
/** In code, most keys are a map's or a table's. These words before `key` say that it unlocks something. */
const UNLOCKING =
  /^(?:api|secret|private|priv|access|master|encryption|signing|auth|admin|license|service|role|ssh|deploy)$/;
/** Words that make the name one of a fact about a secret, or of a harmless namesake. */
const HARMLESS_BEFORE =
  /^(?:public|pub|publishable|anon|site|application|has|is|use|skip|no|show|enable|disable|require|allow|max|min|num|next|page|continuation|cursor|csrf|xsrf|cancellation|tests?|total)$/;
const HARMLESS_AFTER =
  /^(?:file|path|dir|folder|url|uri|endpoint|host|port|id|ids|name|names|arn|ref|type|kind|count|len|length|size|limit|budget|usage|ttl|expiry|expires|expiration|timeout|lifetime|prefix|header|field|var|set|exists|present|status|enabled|required|version|provider|store|manager|command|cmd|helper|pattern|regex|hash|sha|digest|fingerprint|address|symbol|issuer|audience|scope|scopes|algorithm|policy|mode)$/;
const OTHER_KEY =
  /^(?:cache|primary|foreign|sort|partition|hash|range|lookup|map|row|object|s3|bucket|state|issue|jira|ticket|project|space|idempotency|routing|config|env|storage|redis|host|gpg|i18n|translation|message|group|task|lock|dedup|artifact|tag|label|flag|hot)$/;

const wordsOfName = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

/** Whether a variable or a setting is named like one that holds a secret: `API_KEY`, but not `TOKEN_URL`. */
export function isSecretName(name: string): boolean {
  if (!/secret|token|pass|cred|key|pw|pat|auth|dsn|salt/i.test(name)) return false;
  const words = wordsOfName(name);
  return words.some((word, index) => {
    const [before, after] = [words[index - 1] ?? "", words.slice(index + 1)];
    // `TEST_TOKEN` is a token all the same, while `TESTS_PASS` counts tests.
    const isHarmless = HARMLESS_BEFORE.test(before) && !(/^tests?$/.test(before) && word !== "pass");
    if (isHarmless || after.some((each) => HARMLESS_AFTER.test(each))) return false;
    if (SECRET_WORD.test(word)) return true;
    if (word !== "key") return before !== "" && after.length === 0 && SECRET_ENDING.test(word);
    if (words.some((each) => /^(?:pub|public|publishable|anon)$/.test(each)) || OTHER_KEY.test(before)) return false;
    return UNLOCKING.test(before) || (before !== "" && name === name.toUpperCase());
  });
}

/** Whether a name says that its value may be shown, however random it looks: an id, a hash or a public key. */
export const isPublicName = (name: string): boolean =>
  !isSecretName(name) &&
  wordsOfName(name).some((word) =>
    /^(?:public|pub|publishable|anon|id|ids|uuid|sha|sha\d+|hash|commit|digest|checksum|fingerprint|model|bucket|name|host|address|ref|version|tag|image|email|certificate|cert)$/.test(
      word,
    ),
  );

/** A query that ends in the names or the size of what it picks, or in a field that describes a secret. */
export const picksNoValue = (query: string): boolean =>
  !query.includes(",") &&
  /(?:^|\|)\s*(?:keys(?:_unsorted)?(?:\[\])?|length|type|has\([^)]*\))\s*$|(?:^|\.)(?:[Nn]ame|ARN|Version(?:Id)?|type|Expiration|expiresOn|client_email|project_id|metadata(?:\.(?:name|namespace|labels|version))?)\}?\s*$/.test(
    query,
  );
