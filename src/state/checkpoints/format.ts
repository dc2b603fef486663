import fs from "node:fs";
import { onDisk } from "../../lib/file-names.ts";

/** One line of a store's timeline: how things stood at one moment. */
export interface Checkpoint {
  id: string;
  /** For people only. Order is the order of the lines, so a wrong clock changes none. */
  time: number;
  session?: string;
  /** The call that was about to run. */
  call?: CheckpointCall;
  /** The key of the call that had just ended. */
  ends?: string;
  /** For each part that was looked at, the note that describes it. */
  parts: Record<Part, string>;
  /** The parts that were looked at only to see what an earlier call did to them. */
  carried?: Part[];
  /** The folders under `history/` that hold the commits and staged files which the notes name. */
  history?: string[];
  /** The size of the content that was stored for it. */
  bytes?: number;
}

export interface CheckpointCall {
  /** The same before and after the call. */
  key: string;
  /** Masked. */
  command: string;
  /** The paths under which all its changes lie, where that is known. */
  scope?: string[];
  /** The paths under which it changes permissions. */
  chmods?: string[];
  /** A small edit or an append, or `rulesmith undo` itself. */
  kind?: "edit" | "undo";
}

/**
 * `KIND:PLACE`. The place is a path, but for `named`, where it is the id of the checkpoint that named the files.
 * - `files`: a work tree's tracked and unignored files. Its note is a `FilesNote`, and the others' are `Values`.
 * - `named`: ignored and outside files, by path.
 * - `checkout`: a work tree's HEAD, what is staged in it, and any merge or rebase under way.
 * - `refs`: a repository's branches, tags and stash.
 */
export type Part = `${PartKind}:${string}`;
export type PartKind = "files" | "named" | "checkout" | "refs";

export const kindOfPart = (part: Part): PartKind => part.slice(0, part.indexOf(":")) as PartKind;
export const placeOfPart = (part: Part): string => part.slice(part.indexOf(":") + 1);

/** Each part of a checkpoint, with its note. */
export const partsOf = ({ parts }: Checkpoint) => Object.entries(parts) as [Part, string][];

export type Values = Record<string, string>;

/** A file's value is `MODE BLOB` with the mode in octal, `ABSENT`, or `UNSAVED` and the reason. */
export const ABSENT = "";
export const UNSAVED = "unsaved: ";

export interface FilesNote {
  /** The note of a `Base`. */
  base: string;
  /** The files that have changed since, and those that are not saved. Each name starts with a slash. */
  changed: Values;
}

/** A git tree, with the permissions that git's trees leave out. */
export interface Base {
  tree: string;
  umask: number;
  /** The modes that the umask does not explain. Each name starts with a slash. */
  modes: Record<string, number>;
}

export const LINK = 0o120000;

export const modeOf = (stats: fs.Stats): number => (stats.isSymbolicLink() ? LINK : stats.mode);

/** The mode that a file has unless its base says otherwise. Git's own mode tells only links and programs. */
export const usualMode = (mode: number, umask: number): number =>
  mode === LINK ? LINK : 0o100000 | ((mode & 0o100 ? 0o777 : 0o666) & ~umask);

export const fileValue = (mode: number, blob: string): string => `${mode.toString(8)} ${blob}`;

/** Undefined for a file that is absent or not saved. */
export function savedFile(value: string): { mode: number; blob: string } | undefined {
  const [, mode, blob] = /^(\d+) (\w+)$/.exec(value) ?? [];
  return mode && blob ? { mode: Number.parseInt(mode, 8), blob } : undefined;
}

export const contentOf = (file: string, stats: fs.Stats): Buffer =>
  stats.isSymbolicLink() ? fs.readlinkSync(onDisk(file), "buffer") : fs.readFileSync(onDisk(file));

/** A work tree is too large to record, at least in this call. */
export class TooLargeError extends Error {}
