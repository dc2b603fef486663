import { isSecretName } from "./names.ts";
import { looksRandom, secretParts } from "./values.ts";

/** A secret value, with the name that it is kept under. */
export interface NamedSecret {
  name?: string;
  value: string;
}

export interface SecretLine {
  text: string;
  secrets: NamedSecret[];
}

/** `NAME=value`, `name: value` or `"name": value`, perhaps exported, listed or commented out. */
const SETTING = /^[\s#;-]*(?:export\s+|set\s+)?["']?([\w./:@-]*?\w)["']?\s*(?:=|:(?=\s|["']))\s*(.*)$/;
const JSON_PAIR = /"([\w.-]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g;
/** Lines with no value of their own: blank, a section, a bracket or the edge of a PEM block. */
const STRUCTURE = /^\s*(?:\[[^\]]*\]|[{}[\],"']*|-----[A-Z\d ]+-----["']?)\s*$/;

function unquoted(text: string): string {
  const quote = /^["'`]/.exec(text)?.[0];
  if (!quote) return text.replace(/\s+#.*/, "").replace(/,?\s*$/, "");
  return new RegExp(`^${quote}((?:[^${quote}\\\\]|\\\\.?)*)`).exec(text)?.[1] ?? "";
}

function secretsOfSetting(name: string, value: string): NamedSecret[] {
  // A key on one line is printed on several once its `\n` is read.
  if (value.includes("PRIVATE KEY-----"))
    return value.split("\\n").flatMap((part) => (STRUCTURE.test(part) ? [] : { name, value: part }));
  return /^[{[|>]-?$/.test(value) ? [] : secretParts(name, value).map((part) => ({ name, value: part }));
}

function secretsOfLine(line: string): NamedSecret[] {
  if (STRUCTURE.test(line)) return [];
  const pairs = [...line.matchAll(JSON_PAIR)].flatMap(([, name = "", value = ""]) => secretsOfSetting(name, value));
  if (pairs.length > 0) return pairs;
  const [, name, value] = SETTING.exec(line) ?? [];
  // A line of base64 may end in `=`.
  const isPadded = /^=?["']?$/.test(value ?? "") && looksRandom(name ?? "");
  if (name !== undefined && value !== undefined && !isPadded) return secretsOfSetting(name, unquoted(value));

  const words = line.trim().split(/\s+/);
  if (/^[#;]|^\/\//.test(words[0] ?? "")) return words.filter(looksRandom).map((word) => ({ value: word }));
  // `.netrc` has `password VALUE`, and `.pgpass` has `host:port:database:user:VALUE`.
  const named = words.flatMap((word, at) =>
    isSecretName(words[at - 1] ?? "") ? { name: words[at - 1], value: word } : [],
  );
  if (named.length > 0 || /^(?:machine|login)$/.test(words[0] ?? "")) return named;
  const whole = line.trim().replace(/^(?:[^:]*:){4}|["',]+$|^["']/g, "");
  return (whole.includes("://") ? secretParts("", whole) : [whole]).map((part) => ({ value: part }));
}

/**
 * The lines of a secret file, each with the secrets in it. It reads dotenv, INI, YAML, JSON and PEM alike. A line that
 * is none of these counts as a secret, whole. A lone CR ends a setting, but not what `grep` takes for a line.
 */
export const secretLines = (text: string): SecretLine[] =>
  text.split(/\r?\n/).map((line) => ({ text: line, secrets: line.split("\r").flatMap(secretsOfLine) }));
