import type { FileGlob } from "../lib/glob/file-glob.ts";
import type { Glob } from "../lib/glob/match.ts";
import type { Example } from "./rule.ts";
import type { Finding } from "./verdict.ts";

/** The policy in force, with defaults filled in. It is plain JSON, so that it can be cached. */
export interface Policy {
  /** Why the policy cannot be read, with file, line and cause. The other fields then lack what that file says. */
  problem?: string;
  /** The built-in rules, or whole packs, that are off. */
  disabled: string[];
  /** Changed verdicts, by rule id. */
  verdicts: Record<string, Finding["verdict"]>;
  /** The rules that are on, the person's before the project's. */
  rules: UserRule[];
  /** Expired ones too: see `isLive`. */
  exceptions: Exception[];
  /** The rules that the person's own policy holds, which the project cannot loosen. */
  pinned: string[];
  /** The files that may use Apps Script's properties directly. */
  envModule: FileGlob[];
  protectedBranches: Glob[];
  /** The remote's default branch is protected too, unless the policy lists its own. */
  protectsDefaultBranch: boolean;
  secretFiles: FileGlob[];
  allowedHosts: Glob[];
  /** Words that run the rest of their line, such as `doppler run`. */
  wrappers: { command: string; remote: boolean }[];
  productionWords: string[];
  /** The user's own entries for the client's static deny list. */
  denyEntries: string[];
  inbox: InboxSettings;
  context: { warnAt: number; warnEvery: number };
  /** For each path-scoped rule file, the files that it must cover. */
  mustCover: Record<string, FileGlob[]>;
}

/** A rule from a policy file. It has exactly one of `command`, `path` and `edit`. */
export interface UserRule {
  id: string;
  verdict: Finding["verdict"];
  message: string;
  command?: CommandPattern & { except?: CommandPattern };
  path?: FileSet & { access: "read" | "write" | "create" | "delete" | "any" };
  edit?: FileSet & { patterns: Pattern[] };
  examples: { stops: Example[]; passes: Example[] };
  /** The sentence of prose that it was made from. */
  source?: { file: string; line?: number; text: string };
}

/** Each list holds alternatives, and every list that is given must match. */
export interface CommandPattern {
  programs?: Glob[];
  subcommands?: string[][];
  /** Each alternative is a set of options that must all be there. */
  flags?: { name: string; value?: Glob }[][];
  args?: Glob[];
  /** Searched for in the arguments and the standard input. */
  patterns?: Pattern[];
  branches?: Glob[];
}

export interface FileSet {
  files: FileGlob[];
  except: FileGlob[];
}

/** A regular expression. */
export interface Pattern {
  source: string;
  flags: string;
}

/** It has exactly one of `command`, `path` and `host`. */
export interface Exception {
  rule: string;
  command?: string;
  path?: FileGlob;
  host?: Glob;
  reason: string;
  /** The last day on which it holds, in UTC, as YYYY-MM-DD. */
  expires?: string;
}

export interface InboxSettings {
  folder: string;
  show: number;
  headingLength: number;
  prefixes: string[];
  /** The first role that fits the clone is taken; a clone that fits none is `main`, and sees all. */
  roles: { name: string; folderSuffixes: string[]; whenSet: string[]; sees: Glob[] }[];
}
