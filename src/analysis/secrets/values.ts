import { unescape as unescapeUrl } from "node:querystring";
import { unique } from "../../lib/list.ts";
import { isPublicName, isSecretName } from "./names.ts";

/** The short words count only in one case, since a real token may hold `FaKe` by chance. */
const PLACEHOLDER_WORD = /[Yy]our[-_ A-Z]|YOUR|[Ff]ake|FAKE|[Dd]ummy|DUMMY|xxxx|XXXX/;
const PLACEHOLDER =
  /example|placeholder|change[-_ ]?(?:me|this)|replace[-_ ]?(?:me|with|this)|redacted|sample|\*\*\*|\.\.\.|…|(.)\1{5}|012345|123456|abcdef|deadbeef/i;
const REFERENCE = /^\$[{(]?[A-Za-z_]\w*[})]?$|\$\{|\{\{|^[<[{%].*[>\]}%]$|^(?:op|vault|ref\+\w+):\/\//;
const PATH = /^(?:[~.]{0,2}\/|[A-Za-z]:\\)[\w .@/\\-]*$|^[\w./-]+\.(?:json|pem|key|p12|p8|txt|ya?ml)$/;
const STOCK_WORDS =
  /^(?:my|the|a|dev|development|local|test|testing|demo|default|secret|password|pass|token|api|key|jwt|app|db|admin|root|user|postgres|mysql|redis|minio|here|\d{1,3}|[-_. ])+$/i;
/** A shorter part of a secret is the kind of prefix that people print to tell two keys apart. */
export const TELLING_LENGTH = 13;

/** `scheme://user:PASSWORD@host`. */
export const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/@]+)@([^\s/:?]+)/;

/** Whether a value stands for a secret that is to be filled in. */
export const isPlaceholder = (value: string): boolean =>
  PLACEHOLDER_WORD.test(value) || PLACEHOLDER.test(value) || REFERENCE.test(value);

const classOf = (code: number): number => (code <= 57 ? 0 : code <= 90 ? 1 : 2);

/**
 * Whether a value was made by a random generator. Such text changes between digits, capitals and small letters at
 * about every other character, while words and identifiers seldom do.
 */
export function looksRandom(value: string): boolean {
  const letters = value.replace(/[^A-Za-z\d]/g, "");
  if (letters.length < 16 || /\s/.test(value)) return false;
  let changes = 0;
  for (let at = 1; at < letters.length; at++) {
    const [before, now] = [classOf(letters.charCodeAt(at - 1)), classOf(letters.charCodeAt(at))];
    // A word may start with a capital.
    if (before !== now && !(before === 1 && now === 2)) changes++;
  }
  return changes / letters.length >= (/\d/.test(letters) ? 0.25 : 0.3);
}

/** Whether a value is one that also turns up where no secret is meant: a number, a word, a path or an address. */
export function isOrdinary(value: string): boolean {
  if (looksRandom(value) && !/^[a-z]+:\/\//.test(value) && !/^[~.]?\/[a-z]+\//.test(value)) return false;
  return (
    value.length < 6 ||
    /^(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,12}|[\d.:-]{1,11}|\d+[a-z]{1,2})$/.test(value) ||
    (value.length < 40 && STOCK_WORDS.test(value)) ||
    /^(?:your|change[-_ ]?me|replace|placeholder|x{4}|\*{3})/i.test(value) ||
    REFERENCE.test(value) ||
    PATH.test(value) ||
    /^[a-z]+:\/\//.test(value)
  );
}

function secretsInUrl(name: string, url: string): string[] {
  const password = URL_PASSWORD.exec(url)?.[1];
  const parameters = [...url.matchAll(/[?&;]([\w-]+)=([^&;#]+)/g)].flatMap(([, key = "", value = ""]) =>
    isSecretName(key) || /^(?:key|sig)$/.test(key) ? value : [],
  );
  // A webhook's secret is its path, and a Sentry DSN's is its user.
  const isSecretAddress = isSecretName(name) || /hook|rpc/i.test(name + url);
  const segments = isSecretAddress
    ? url
        .split(/[/@?]/)
        .slice(2)
        .filter((part) => !part.includes(".") && !part.includes(":") && looksRandom(part))
    : [];
  // A program that takes the address apart prints the password without its escapes.
  const passwords = password ? unique([password, unescapeUrl(password)]) : [];
  return [...passwords, ...parameters, ...segments];
}

/** The parts of a setting's value that are secret, going by its name and by how the value looks. */
export function secretParts(name: string, value: string): string[] {
  if (value === "") return [];
  if (/^[a-z][a-z\d+:.-]*:\/\//i.test(value)) return secretsInUrl(name, value);
  if (isSecretName(name)) return /^(?:true|false|null)$/i.test(value) || REFERENCE.test(value) ? [] : [value];
  // As in `Server=db;Password=…`.
  const inner = [...value.matchAll(/(?:^|[;\s])(?:password|pwd|\w*key|secret)=([^;\s]+)/gi)].flatMap(
    (match) => match[1] ?? [],
  );
  if (inner.length > 0) return inner;
  return value.length >= 20 && !isPublicName(name) && looksRandom(value) && !isOrdinary(value) ? [value] : [];
}
