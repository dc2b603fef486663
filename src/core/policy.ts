import type { FileGlob } from "../lib/glob/file-glob.ts";
import type { Glob } from "../lib/glob/match.ts";
import type { Example } from "./rule.ts";
import type { Finding } from "./verdict.ts";

/**
 * Who wrote a layer of the policy, which decides what it may do. The rules that a person writes or tightens are
 * pinned: nobody else can loosen them. A pack under `extends` has the trust of the file that extends it.
 */
export type Trust = "defaults" | "plugin" | "person" | "project";

/** The policy in force: all layers folded into one. It is plain JSON, so that it can be cached. */
export interface Policy extends Settings {
  /** The ids of the built-in rules that are off. */
  disabled: string[];
  /** Changed verdicts, by rule id. */
  verdicts: Record<string, Finding["verdict"]>;
  /** The users' rules that are on, in the layers' order. */
  rules: UserRule[];
  /** Includes the expired exceptions: see `isLive`. */
  exceptions: Exception[];
  /** The ids of the rules that the project cannot loosen, since the person has tightened them or they are locked. */
  pinned: string[];
  /** By rule id, the pack under `extends`, or the plugin, that writes or locks the rule. */
  shared: Record<string, { from: string; locked: boolean }>;
  /** What the layers did to each other that their authors may not expect, in sentences. */
  notices: string[];
}

/** policy/settings.ts gives each setting its key, its default and its way of merging. */
export interface Settings {
  protectedBranches: Glob[];
  /** The remote's default branch is protected too, unless the project lists its own branches. */
  protectsDefaultBranch: boolean;
  secretFiles: FileGlob[];
  allowedHosts: Glob[];
  /** Commands that run the rest of their line, such as `doppler run`. */
  wrappers: { command: string; remote: boolean }[];
  productionWords: string[];
  /** The project's own entries for the client's static deny list. */
  denyEntries: string[];
  /** The files that may use Apps Script's properties directly. */
  envModule: FileGlob[];
  /** Who asks for the log to be sent to an OpenTelemetry collector. */
  sendLog: Trust[];
  inbox: InboxSettings;
  context: { warnAt: number; warnEvery: number };
  /** For each path-scoped rule file, the files that it must cover. */
  mustCover: Record<string, FileGlob[]>;
}

/** The settings that change what a built-in rule, or each rule of a pack, stops. */
export interface SettingEffects {
  /** A person who adds to this setting pins the rule, since a project that switched it off would undo that. */
  tightenedBy?: keyof Settings;
  /** While the rule is pinned, later layers cannot add to this setting. */
  loosenedBy?: keyof Settings;
  /** This setting describes the project, so a person's pin leaves it open. Only a lock closes it. */
  exemptedBy?: keyof Settings;
}

/** A rule from a policy file. It has exactly one trigger: `commands`, `path`, `edit`, `tool`, `stop` or `start`. */
export interface UserRule {
  id: string;
  /** The policy file that holds the rule. */
  origin: string;
  trust: Trust;
  verdict: Finding["verdict"];
  message: string;
  commands?: CommandTrigger[];
  path?: FileSet & Conditions & { access: "read" | "write" | "create" | "modify" | "delete" | "stage" | "any" };
  edit?: FileSet & Conditions & { patterns: Pattern[]; run?: Runnable };
  tool?: ToolPattern & Conditions & { except?: ToolPattern };
  stop?: Conditions;
  start?: Conditions;
  /** Lifts the rule while all of it holds. */
  unless?: Conditions & { passed?: CommandTrigger[]; run?: Runnable; sinceChangeOf?: FileSet };
  /** The rule speaks once in a session. */
  once?: boolean;
  examples: { stops: Example[]; passes: Example[] };
  /** The sentence of prose that the rule was made from. */
  source?: { file: string; line?: number; text: string };
}

/** Where and how a call is made. Here and below, a list holds alternatives, and every key that is given must match. */
export interface Conditions {
  branches?: Glob[];
  worktree?: "main" | "linked";
  /** The programs through which it is done. */
  via?: Glob[];
  changed?: FileSet;
}

/** A command line that a policy has the hook run. */
export interface Runnable {
  command: string;
  timeoutSeconds: number;
  /** A result holds until the files change. */
  reuse: boolean;
}

export interface ToolPattern {
  servers?: Glob[];
  names?: Glob[];
  /** By the argument's name, with dots for a nested one. */
  input?: Record<string, Glob[]>;
}

export interface CommandTrigger extends CommandPattern {
  except?: CommandPattern;
  /** It also sees calls on another machine or in a container. */
  remote?: boolean;
}

export interface CommandPattern extends Conditions {
  programs?: Glob[];
  subcommands?: string[][];
  /** Each alternative is a set of options that must all be there. */
  flags?: { name: string; value?: Glob }[][];
  args?: Glob[];
  /** Searched for in the arguments and the standard input. */
  patterns?: Pattern[];
  /** Searched for in the commit message, or the title and body, that the call would publish. */
  texts?: Pattern[];
  env?: Record<string, Glob[]>;
  folders?: FileGlob[];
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

/** Lifts one rule for exactly one of a `command`, the calls `like` one, a `path`, a `host` and a `tool`. */
export interface Exception {
  rule: string;
  /** The policy file that holds the exception. */
  origin: string;
  command?: string;
  like?: string;
  path?: FileGlob;
  host?: Glob;
  tool?: Glob;
  reason: string;
  /** The last day on which the exception applies, in UTC, as YYYY-MM-DD. */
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
