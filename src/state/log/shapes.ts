import { looksRandom } from "../../analysis/secrets/values.ts";

export const MASK = "***";

const URL = /\b([a-z][a-z0-9+]{0,20}:\/\/)(\S*@)?([^\s?#;'"`]*)([?#;]\S*)?/gi;
const TOKEN = new RegExp(
  [
    "\\b(?:gh[pousr]_|github_pat_|glpat-|[spr]k[-_](?=\\w+[-_]|\\w{12})|xox[a-z]-|npm_|pypi-|hf_|AIza|ya29\\.|eyJ|SG\\.)[\\w.+=-]{8,}",
    "\\b(?:AKIA|ASIA)[A-Z0-9]{12,}",
    "\\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b",
    "(?<![A-Za-z0-9])(?:(?=[A-Za-z]*\\d)[A-Za-z0-9]{16,}|[A-Za-z]{32,})",
  ].join("|"),
  "g",
);

/** Where the rest of the path is the secret: a webhook, a bot, a deploy hook or a notification topic. */
const BEFORE_SECRET_PATH =
  /^(?:(?:[^/]*hooks?\b[^/]*|ntfy\.[^/]*|hc-ping\.com)\/|[^/]*\/bot(?=\d)|.*?\/(?:[\w-]*hook\w*|deploy|triggers?|keys?|tokens?)\/)(?=.)/i;

function maskPath(place: string): string {
  const kept = BEFORE_SECRET_PATH.exec(place)?.[0];
  if (kept) return kept + MASK;
  return place.replace(/(?<=\/)[\w:=-]{16,}/g, (segment) => (looksRandom(segment) ? MASK : segment));
}

const maskUrls = (text: string): string =>
  text.replace(
    URL,
    (_, scheme, user, place, query) =>
      scheme + (user ? `${MASK}@` : "") + maskPath(place) + (query ? query[0] + MASK : ""),
  );

/** Masks the credentials, queries and secret paths of URLs, and all that is shaped like a token. */
export const maskShapes = (text: string): string => maskUrls(text).replace(TOKEN, MASK);
