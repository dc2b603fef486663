/** A glob with its regular expression, compiled when the policy is, so that the hook loads no glob library. */
export interface Glob {
  text: string;
  regex: string;
}

/** The policy in force, with defaults filled in. It is plain JSON, so that it can be cached. */
export interface Policy {
  /** Why the policy cannot be read, with file, line and cause. The other fields then hold the defaults. */
  problem?: string;
  protectedBranches: Glob[];
  /** The remote's default branch is protected too, unless the policy lists its own. */
  protectsDefaultBranch: boolean;
  secretFiles: Glob[];
  allowedHosts: Glob[];
  /** Words that run the rest of their line, such as `doppler run`. */
  wrappers: { command: string; remote: boolean }[];
  productionWords: string[];
  /** The user's own entries for the client's static deny list. */
  denyEntries: string[];
  inbox: InboxSettings;
  context: { warnAt: number; warnEvery: number };
  /** For each path-scoped rule file, the files that it must cover. */
  mustCover: Record<string, Glob[]>;
}

export interface InboxSettings {
  folder: string;
  show: number;
  headingLength: number;
  prefixes: string[];
  /** The first role that fits the clone is taken; a clone that fits none is `main`, and sees all. */
  roles: { name: string; folderSuffixes: string[]; whenSet: string[]; sees: Glob[] }[];
}

const compiled = new Map<string, RegExp>();

export function matchesAny(globs: readonly Glob[], text: string): boolean {
  return globs.some(({ regex }) => {
    if (!compiled.has(regex)) compiled.set(regex, new RegExp(regex));
    return compiled.get(regex)?.test(text);
  });
}
