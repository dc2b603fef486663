import { ANY_BUT_SLASH, ANY_FOLDERS, ANY_NAME, ANY_TEXT, classOf, either, fitsGlob, type Part } from "./match.ts";
import { parseGlob, tokenPattern } from "./syntax.ts";

export interface Folders {
  home: string;
  root: string;
}

/** A glob for files, as it was written and as it was parsed. A file matches if any of the three forms matches. */
export interface FileGlob {
  text: string;
  /** Matched against the relative path of a file in the project. */
  inProject?: Part[];
  /** Matched against the relative path of a file in the project, and the absolute path of any other. */
  anywhere?: Part[];
  /** Matched against the absolute path of any file. `root` is the project's. */
  fullPath?: { root: string; parts: Part[] };
}

const AND_ALL_UNDER = either([], ["/", ANY_TEXT]);

const TOKENS = tokenPattern({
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

function parseWildcard(token: string): Part | undefined {
  if (token === "**/") return ANY_FOLDERS;
  if (token === "/**") return AND_ALL_UNDER;
  if (token === "**") return ANY_TEXT;
  if (token === "*") return ANY_NAME;
  if (token === "?") return ANY_BUT_SLASH;
  if (/^\[./.test(token)) return classOrName(token);
  return /^\{./.test(token) ? classOf(`[${[token[1], token[4]].sort().join("-")}]`) : undefined;
}

/** What a glob matches, and all that lies under a folder which it names outright. */
function parsePath(glob: string): Part[] {
  const bare = glob.replace(/(?<=.)\/+$/, "");
  const namesFolder = bare !== glob || !/[*?][^/]*$/.test(bare);
  // `**/**` says no more than `**`, and `**.ts` is a common spelling of `**/*.ts`.
  const plain = bare.replace(/(?:\/\*\*)+(?=\/|$)/g, "/**").replace(/^\*\*(?=(?:\.\w+)+$)/, "**/*");
  return [...parseGlob(plain, TOKENS, parseWildcard), ...(namesFolder ? [AND_ALL_UNDER] : [])];
}

/** A glob for files in the project. Only one that starts with `/`, `~/` or a drive, as in `C:/`, reaches outside it. */
export function fileGlob(text: string, { home, root }: Folders): FileGlob {
  const glob = text.normalize("NFC").replace(/^(\.\/)+(?=.)/, "");
  const inProject = (relative: string) => parsePath(/^\.?\/?$/.test(relative) ? "**" : relative);
  const fullPath = (parts: Part[]) => ({ root: root.replace(/\/$/, ""), parts });
  if (glob.startsWith("~/")) return { text, fullPath: fullPath([`${home}/`, ...parsePath(glob.slice(2) || "**")]) };
  if (/^[A-Z]:\//.test(glob)) return { text, fullPath: fullPath(parsePath(glob)) };
  // A leading slash may mean the disk's root, or the project's as it does in .gitignore.
  if (glob.startsWith("/")) return { text, fullPath: fullPath(parsePath(glob)), inProject: inProject(glob.slice(1)) };
  return { text, inProject: inProject(glob) };
}

/** Like `fileGlob`, but a bare name matches in any folder, inside the project or not. */
export const nameGlob = (text: string, folders: Folders): FileGlob =>
  text.includes("/") ? fileGlob(text, folders) : { text, anywhere: parsePath(`**/${text.normalize("NFC")}`) };

/** Whether any glob matches `file`, which is a `projectPath`: relative inside the project, and absolute outside it. */
export function matchesFile(globs: readonly FileGlob[], file: string): boolean {
  const isUnderRoot = file !== "." && !/^(?:[A-Z]:)?\//.test(file);
  const absolute = (root: string): string => (isUnderRoot ? `${root}/${file}` : file === "." ? root : file);
  return globs.some(
    ({ inProject, anywhere, fullPath }) =>
      (inProject && isUnderRoot && fitsGlob(inProject, file)) ||
      (anywhere && fitsGlob(anywhere, file)) ||
      (fullPath && fitsGlob(fullPath.parts, absolute(fullPath.root))),
  );
}

/** A path that the glob is likely to match. */
export const samplePath = (glob: string): string =>
  glob
    .replace(/^(\.?\/)+/, "")
    .replace(/\{([^,{}]*)[^{}]*\}/g, "$1")
    .replace(/\[(\w)[^\]]*\]/g, "$1")
    .replaceAll("**/", "")
    .replace(/\*+|(?<=\/)$/g, "example")
    .replaceAll("?", "x");
