import type { Glob } from "../core/policy.ts";
import type { Workspace } from "../core/workspace.ts";
import { ANY_BUT_SLASH, ANY_FOLDERS, ANY_NAME, ANY_TEXT, classOf, either, type Part } from "../lib/glob/match.ts";
import { readGlob, tokensOf } from "../lib/glob/syntax.ts";

export type Folders = Pick<Workspace, "home" | "root">;

const AND_ALL_UNDER = either([], ["/", ANY_TEXT]);
const IN_PROJECT: Part = { kind: "inProject" };

const TOKENS = tokensOf({
  // `**` crosses folders only as a whole name, and `a/**` takes in `a` itself.
  anyFolders: /(?<=^|[/{,(|])\*\*\//,
  andAllUnder: /(?<=[^*])\/\*\*(?=$|[},)|])/,
  anyPath: /(?<=^|[/{,(|])\*\*(?=$|[{},)|]|@\()/,
  extendedGlob: /[@?*+!]\(/,
  class: /\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\/])*\]/,
  range: /\{\w\.\.\w\}/,
});

const NAMED_CLASSES: Record<string, string> = {
  "[:alnum:]": "a-zA-Z0-9",
  "[:alpha:]": "a-zA-Z",
  "[:blank:]": " \t",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:punct:]": ":-@!-.[-`{-~",
  "[:space:]": " \t-\r",
  "[:upper:]": "A-Z",
  "[:word:]": "a-zA-Z0-9_",
  "[:xdigit:]": "a-fA-F0-9",
};

/** Brackets may be part of a name too, as in `app/[id]/page.tsx`. */
function classOrName(written: string): Part {
  const one = classOf(written.replace(/\[:\w+:\]|\\(.)/g, (name, escaped) => escaped ?? NAMED_CLASSES[name] ?? name));
  return either([one.negated ? { ...one, ranges: `${one.ranges}//` } : one], [written]);
}

function partOf(token: string): Part | undefined {
  if (token === "**/") return ANY_FOLDERS;
  if (token === "/**") return AND_ALL_UNDER;
  if (token === "**") return ANY_TEXT;
  if (token === "*") return ANY_NAME;
  if (token === "?") return ANY_BUT_SLASH;
  if (/^\[./.test(token)) return classOrName(token);
  return /^\{./.test(token) ? classOf(`[${[token[1], token[4]].sort().join("-")}]`) : undefined;
}

/** What a glob matches, and all that lies under a folder which it names outright. */
function partsOf(glob: string): Part[] {
  const bare = glob.replace(/(?<=.)\/+$/, "");
  const namesFolder = bare !== glob || !/[*?][^/]*$/.test(bare);
  // `**/**` says no more than `**`, and `**.ts` is a common spelling of `**/*.ts`.
  const plain = bare.replace(/(?:\/\*\*)+(?=\/|$)/g, "/**").replace(/^\*\*(?=(?:\.\w+)+$)/, "**/*");
  return [...readGlob(plain, TOKENS, partOf), ...(namesFolder ? [AND_ALL_UNDER] : [])];
}

/** A glob over `projectPath`s. Only one that starts with `/` or `~/` reaches outside the project. */
export function fileGlob(text: string, { home, root }: Folders): Glob {
  const glob = text.normalize("NFC").replace(/^(\.\/)+(?=.)/, "");
  const inside = (relative: string) => [IN_PROJECT, ...partsOf(/^\.?\/?$/.test(relative) ? "**" : relative)];
  const full = (parts: Part[]): Part[] => [{ kind: "fullPath", root: root.replace(/\/$/, ""), parts }];
  if (glob.startsWith("~/")) return { text, parts: full([`${home}/`, ...partsOf(glob.slice(2) || "**")]) };
  // A leading slash may mean the disk's root, or the project's as it does in .gitignore.
  return { text, parts: glob.startsWith("/") ? [either(full(partsOf(glob)), inside(glob.slice(1)))] : inside(glob) };
}

/** The same, but a bare name matches in any folder, inside the project or not. */
export const nameGlob = (text: string, folders: Folders): Glob =>
  text.includes("/") ? fileGlob(text, folders) : { text, parts: partsOf(`**/${text.normalize("NFC")}`) };

/** A path that the glob is likely to match. */
export const samplePath = (glob: string): string =>
  glob
    .replace(/^(\.?\/)+/, "")
    .replace(/\{([^,{}]*)[^{}]*\}/g, "$1")
    .replace(/\[(\w)[^\]]*\]/g, "$1")
    .replaceAll("**/", "")
    .replace(/\*+|(?<=\/)$/g, "example")
    .replaceAll("?", "x");
