import picomatch from "picomatch";
import type { Glob } from "../model/policy.ts";
import { escapeRegex } from "./word-glob.ts";

/** Parentheses are part of a name, as in `app/(shop)/**`, unless they make an extended glob. */
const keepParentheses = (glob: string): string => glob.replace(/(?<![@?*+!\\])\(([^()|]*)\)/g, "\\($1\\)");

/** What a glob matches, and all that lies under a folder which it names outright. */
function regexOf(glob: string): string {
  const bare = glob.replace(/(?<=.)\/+$/, "");
  const namesFolder = bare !== glob || !/[*?][^/]*$/.test(bare);
  const forms = namesFolder ? [bare, `${bare}/**`] : [bare];
  return forms.map((form) => picomatch.makeRe(keepParentheses(form), { dot: true, windows: false }).source).join("|");
}

/** A glob over `projectPath`s. Only one that starts with `/` or `~/` reaches outside the project. */
export function fileGlob(text: string, home: string): Glob {
  const glob = text.normalize("NFC").replace(/^(\.\/)+(?=.)/, "");
  const inside = (relative: string) => `^(?!/)(?:${regexOf(/^\.?\/?$/.test(relative) ? "**" : relative)})`;
  if (glob.startsWith("~/")) {
    const rest = regexOf(glob.slice(2) || "**").replace(/(^|\|)\^/g, "$1");
    return { text, regex: `^${escapeRegex(home)}/(?:${rest})` };
  }
  // A leading slash may mean the disk's root, or the project's as it does in .gitignore.
  if (glob.startsWith("/")) return { text, regex: `${regexOf(glob)}|${inside(glob.slice(1))}` };
  return { text, regex: inside(glob), start: /^\w[\w.-]*/.exec(glob)?.[0] };
}

/** The same, but a bare name matches in any folder, inside the project or not. */
export const nameGlob = (text: string, home: string): Glob =>
  text.includes("/") ? fileGlob(text, home) : { text, regex: regexOf(`**/${text.normalize("NFC")}`) };

/** A path that the glob is likely to match. */
export const samplePath = (glob: string): string =>
  glob
    .replace(/^(\.?\/)+/, "")
    .replace(/\{([^,{}]*)[^{}]*\}/g, "$1")
    .replace(/\[(\w)[^\]]*\]/g, "$1")
    .replaceAll("**/", "")
    .replace(/\*+|(?<=\/)$/g, "example")
    .replaceAll("?", "x");
