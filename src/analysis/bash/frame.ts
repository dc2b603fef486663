import type { Shell } from "../../core/action.ts";
import type { Call, FileUse } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Policy } from "../../core/policy.ts";
import { ShellState } from "./state.ts";

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** A use of a file, and a call, while the line is being read: later syntax can still change what they mean. */
export type DraftUse = Writable<FileUse>;
export interface DraftCall extends Writable<Call> {
  files: DraftUse[];
}

/** Something that a call runs in turn: another program, or a script for a shell. */
export type NestedCommand = ({ words: readonly string[] } | { script: string; args?: readonly string[] }) & {
  /** The language of `script`, if it is not bash. */
  shell?: Shell;
  cwd?: string;
  env?: Record<string, string>;
  /** The path of the script's file, as the script sees it in `$0`. */
  file?: string;
  remote?: boolean;
  /** The call has used up its standard input. */
  drainsInput?: boolean;
  /** Names a script or alias, so that one that calls itself is followed only once. */
  key?: string;
};

/** What the reader may ask of the world. It touches nothing itself. */
export interface Lookups {
  /** The variables whose value the agent's shell is sure to share, such as HOME. */
  variables: Record<string, string>;
  wrappers: Policy["wrappers"];
  isFolder(path: string): boolean;
  realPath(path: string): string;
  /** What a call would print, where facts of the project tell. */
  output(call: Call): string | undefined;
  gitState(calls: readonly Call[], position: number): GitState;
  /** The text of a script file as this call will find it, if it is one that Guard reads. */
  newScript(file: string, call: Call): string | undefined;
  /** What a call stands for, where the project defines it: a git alias, package scripts. */
  expand(call: Call): NestedCommand[] | undefined;
}

/** What flows through a pipe or out of a substitution. */
export interface Stream {
  /** It may hold `UNKNOWN` parts. */
  text: string;
  /** The text is not what is printed, but patterns for the paths that are. */
  patterns?: boolean;
  /** The files on this machine that it is the text of. */
  files?: readonly string[];
  /** The calls that produced it. */
  from?: DraftCall[];
}

export const SILENT: Stream = { text: "" };

/** What several commands print, one after the other. */
export function joinStreams(streams: Stream[]): Stream {
  if (streams.length === 1) return streams[0] ?? SILENT;
  return { text: streams.map(({ text }) => text).join(""), patterns: streams.some(({ patterns }) => patterns) };
}

/** Where a piece of syntax is being read. */
export interface Frame {
  line: CommandLine;
  state: ShellState;
  /** The text that the syntax's positions index. */
  source: string;
  input: Stream | undefined;
  parent: Call | undefined;
  remote: boolean;
  depth: number;
  /** The functions, aliases and package scripts that are running. */
  active: string[];
  /** Paths that a test on the line has shown not to exist, here. */
  absent: string[];
  /** As in `Call`. */
  unreachable: boolean;
  /** In a loop, where a variable may take values in later rounds that are never seen. */
  repeats: boolean;
  succeeded: readonly Call[];
}

export const MAX_BYTES = 1024 * 1024;
export const MAX_DEPTH = 64;
const MAX_CALLS = 10_000;
/** In characters read or expanded: loops and variables can multiply a short line. */
const MAX_WORK = 16 * MAX_BYTES;

/** The command is past one of the reader's limits. The message says which. */
export class LimitError extends Error {}

export const nestedTooDeeply = (): LimitError => new LimitError(`is nested more than ${MAX_DEPTH} levels deep`);

/** All that one command line would do. */
export class CommandLine {
  readonly calls: DraftCall[] = [];
  /** The stretches of text that did not parse. */
  readonly unparsed: string[] = [];
  /** What `set` has switched on or off, and in which shell. */
  readonly shellOptions = new Map<string, { on: boolean; parent: Call | undefined }>();
  readonly lookups: Lookups;
  private work = 0;

  constructor(lookups: Lookups) {
    this.lookups = lookups;
  }

  add(call: DraftCall): void {
    if (this.calls.push(call) > MAX_CALLS) throw new LimitError(`runs more than ${MAX_CALLS} programs`);
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > MAX_WORK) throw new LimitError("expands to more than 16 MB");
  }
}

/** The fields are listed because, with a spread, `check --batch` took about 10% more CPU time on 9,800 real commands. */
export function withChanges(frame: Frame, changes?: Partial<Frame>): Frame {
  const { line, state, source, input, parent, remote, depth, active, absent, unreachable, succeeded, repeats } = frame;
  const copy: Required<Frame> = {
    line,
    state,
    source,
    input,
    parent,
    remote,
    depth,
    active,
    absent,
    unreachable,
    succeeded,
    repeats,
  };
  return Object.assign(copy, changes);
}

/** A place for what runs in a process of its own, or may not run at all. */
export const subshell = (frame: Frame, changes?: Partial<Frame>): Frame =>
  withChanges(frame, { state: new ShellState(frame.state), ...changes });

export function deeper(frame: Frame, changes?: Partial<Frame>): Frame {
  if (frame.depth >= MAX_DEPTH) throw nestedTooDeeply();
  const inner = withChanges(frame, changes);
  inner.depth++;
  return inner;
}
