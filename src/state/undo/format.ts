import type { GitRepo } from "../../core/git-repo.ts";

/**
 * A save is one commit under a ref of its own. Its tree holds `save.json` and the files' bytes, and its parents are
 * the commits that it keeps alive. The ref lies outside refs/heads, so that `git push --all` leaves it at home.
 */
export const SAVE_REFS = "refs/rulesmith/undo/";
export const MANIFEST = "save.json";
export const KEPT_DAYS = 30;

export interface Manifest extends Work {
  version: 1;
  /** The commands that discarded the work. */
  commands: string[];
}

export interface Work {
  trees: SavedTree[];
  /** Newest first. */
  stashes: { commit: string; message: string }[];
  branches: { commit: string; name: string }[];
}

export interface SavedTree {
  top: string;
  /** A linked worktree is found by its path. The main one is wherever the repository now lies. */
  linked: boolean;
  head?: string;
  branch?: string;
  /** No branch holds `head`, so the save must. */
  keepsHead?: boolean;
  files: SavedFile[];
}

export interface SavedFile {
  /** Relative to the top, with forward slashes. */
  path: string;
  /** As `lstat` gives it. Absent for a file that had been deleted. */
  mode?: number;
  /** Its entry in the index: null for none, and absent for one in conflict. */
  index?: IndexEntry | null;
  /** That entry differed from HEAD's. */
  staged?: boolean;
  /** It held no work of its own, but went along with files that did. It is put back only where it is missing. */
  unchanged?: boolean;
}

export interface IndexEntry {
  mode: string;
  id: string;
}

export const contentPath = (tree: number, file: SavedFile): string => `${tree}/files/${file.path}`;

export const isLink = (mode: number): boolean => (mode & 0o170000) === 0o120000;

/** A ref's name starts with the time of its save, so that expiry needs no git. */
export const newSaveRef = (now: number): string => `${SAVE_REFS}${now}-${Math.random().toString(36).slice(2, 10)}`;
export const timeOf = (ref: string): number => Number.parseInt(ref.slice(SAVE_REFS.length), 10);
export const hasExpired = (ref: string, now: number): boolean => now - timeOf(ref) > KEPT_DAYS * 86_400_000;

/** The part of a repository that its work trees share, which is there even when the work tree is not. */
export const storeOf = ({ commonDir }: GitRepo): GitRepo => ({
  top: commonDir,
  gitDir: commonDir,
  commonDir,
  options: ["--git-dir", commonDir],
});
