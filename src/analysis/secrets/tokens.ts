import { secretlintShapes, type Token } from "./secretlint.lazy.ts";
import { isOrdinary, isPlaceholder, URL_PASSWORD } from "./values.ts";

/**
 * What any token holds: a long run of letters and digits, a URL's password, or a private key's first line.
 * Only the words around these are examined, so most texts never load secretlint.
 */
const SIGN =
  /(?<![\w/+-])[\w/+-]{20,}|:\/\/[^\s:/@]{0,100}:[^\s/@]{1,200}@|-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[^-]{100,10000}-----END [A-Z ]{0,40}-----/g;
const WORD_END = /[^\s"'`<>,]{0,1500}/y;
/** Room for what comes before the sign: a prefix, a host, or a name such as `aws_secret_access_key = `. */
const LEAD = 80;
/** A longer run is an encoded image or archive, in which any shape turns up by chance. */
const LONGEST_WORD = 1500;

/** Common shapes that secretlint lacks. */
const MORE_SHAPES: [kind: string, pattern: RegExp][] = [
  ["Google API key", /\bAIza[\w-]{35}(?![\w-])/g],
  ["Google OAuth secret", /\bGOCSPX-[\w-]{28}|\bya29\.[\w-]{50,}/g],
  ["Stripe key", /\b(?:[sr]k_(?:live|test)_[A-Za-z\d]{24,}|whsec_[A-Za-z\d+/]{32,})/g],
  ["API key", /(?<![\w-])sk-(?:(?:ant|proj|svcacct|or)-[\w-]{32,}|[A-Za-z\d]{32,})/g],
  ["Supabase key", /\b(?:sbp_[a-f\d]{40}|sb_secret_[\w-]{30,})/g],
  ["PyPI token", /\bpypi-AgE[\w-]{50,}/g],
  ["DigitalOcean token", /\bdo[opr]_v1_[a-f\d]{64}/g],
  ["Telegram bot token", /(?<!\d)\d{8,10}:AA[\w-]{33}/g],
  ["Discord webhook", /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/)[\w-]{60,}/g],
];
/** A Firebase app's key is meant to be published, and stands among these. */
const FIREBASE_APP = /authDomain|messagingSenderId|AUTH_DOMAIN|mobilesdk_app_id|current_key|GCM_SENDER_ID/;
const LOCAL_HOST =
  /^[^.]*$|^127\.|^0\.0\.0\.0$|\.(?:local|localhost|internal|test|invalid|example)$|(?:^|\.)example\.\w+$/;

/** A token has an unbroken stretch, and mixes its characters as no name does. A commit's hash has no prefix or capital. */
function mayBeToken(run: string): boolean {
  if (/A[KS]IA|glpat-|xox|hf_|dapi/.test(run)) return true;
  return /[A-Z_-]/.test(run) && /\d[A-Za-z]|[A-Z]{2}[a-z]|[a-z][A-Z]{2}/.test(run) && /[A-Za-z\d]{13}/.test(run);
}

/** The stretches of a text that may hold a token, in order and apart. */
function stretchesOf(text: string): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  for (const { 0: sign, index } of text.matchAll(SIGN)) {
    const isRun = !sign.startsWith(":") && !sign.startsWith("-----BEGIN ");
    if (isRun && (sign.length > LONGEST_WORD || !mayBeToken(sign))) continue;
    const last = stretches.at(-1);
    if (last && index + sign.length <= last[1]) continue;
    WORD_END.lastIndex = index + sign.length;
    WORD_END.test(text);
    if (last && index - LEAD <= last[1]) last[1] = WORD_END.lastIndex;
    else stretches.push([Math.max(0, index - LEAD), WORD_END.lastIndex]);
  }
  return stretches;
}

function ownShapes(text: string): Token[] {
  const tokens = MORE_SHAPES.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: value, index }) => ({ start: index, value, kind })),
  );
  const passwords = [...text.matchAll(new RegExp(URL_PASSWORD, "g"))].flatMap(
    ({ 0: whole, 1: value = "", 2: host = "", index }) => {
      const isReal = value.length >= 8 && /\d/.test(value) && !/[${}<>]|pass|secret/i.test(value) && !isOrdinary(value);
      const start = index + whole.lastIndexOf(`${value}@`);
      return isReal && !LOCAL_HOST.test(host.replace(/[^\w.-].*/, ""))
        ? { start, value, kind: "password in a URL" }
        : [];
    },
  );
  return [...tokens, ...passwords];
}

function isReal({ start, value, kind }: Token, text: string): boolean {
  if (kind === "private key") return true;
  if (kind === "Google API key" && FIREBASE_APP.test(text.slice(Math.max(0, start - 400), start + 400))) return false;
  return !isPlaceholder(value);
}

/** The credentials in a text that their shape gives away, in order. Placeholders are left out. */
export function findTokens(text: string): Token[] {
  const stretches = stretchesOf(text);
  if (stretches.length === 0) return [];
  const joined = stretches.map(([start, end]) => text.slice(start, end)).join("\n");
  const shapes = [...secretlintShapes(joined), ...ownShapes(joined)].sort((a, b) => a.start - b.start);

  // Each offset in the joined text goes back to the whole one.
  let [at, offset] = [0, 0];
  return shapes.flatMap((shape) => {
    let [start, end] = stretches[at] as [number, number];
    while (shape.start > offset + end - start) {
      offset += end - start + 1;
      [start, end] = stretches[++at] as [number, number];
    }
    const token = { ...shape, start: start + shape.start - offset };
    return isReal(token, text) ? token : [];
  });
}
