import type { Names } from "../lib/table.ts";
import type { ToolUse } from "./action.ts";
import type { Call, FileUse } from "./call.ts";
import type { History, Moment } from "./gate.ts";
import type { Policy, SettingEffects } from "./policy.ts";
import type { Finding, Verdict } from "./verdict.ts";
import type { Workspace } from "./workspace.ts";

/** What a rule may consult. */
export interface Context {
  policy: Policy;
  workspace: Workspace;
  /** Without it, no gate has run. */
  history?: History;
}

/** A bare verdict takes its reason from the rule's summary. */
export type Outcome = Verdict | (Pick<Finding, "verdict"> & Partial<Omit<Finding, "rule">>);

/** A file's whole text on both sides of a change. A file that does not exist is empty. */
export interface TextChange {
  path: string;
  before: string;
  after: string;
}

/** A command, a file tool's call, or another tool's call. Paths are relative to the project. */
export type Step =
  | string
  | ((
      | { command: string }
      | { read: string }
      | { write: string; before?: string; after?: string }
      | { tool: string; server?: string; input?: unknown }
    ) & { branch?: string; worktree?: Workspace["worktree"] });

/** One call, or a sequence of them, of which all but the last have succeeded. */
export type Example = Step | Step[];

/**
 * A rule's examples, by what it does with them. `saves` are questions that fall away once the work is saved for undo.
 * `stops` is any objection: policy files write their examples that way, as a policy can change its rules' verdicts.
 */
export type Examples = Partial<Record<"denies" | "asks" | "warns" | "saves" | "stops" | "passes", Example[]>>;

export interface Rule extends SettingEffects {
  /** `pack/name` for a built-in rule. */
  id: string;
  summary: string;
  instead: string;
  examples: Examples;

  /** The rule also sees calls that run on another machine or in a container, so it uses no fact of this machine. */
  remote?: boolean;
  /** What the findings of `check` name besides a command, and so what an exception can name. */
  exceptBy?: ("path" | "host" | "like")[];
  /** Older rules that stop some of the same commands. An exception that names a command under one lifts this rule too. */
  overlaps?: string[];
  /** Neither `learn` nor the report ever proposes to loosen the rule. A person still can. */
  essential?: boolean;
  /** The rule asks for consent, so `checkText` is not run on a change that has already been made. */
  beforeOnly?: boolean;
  /** A call with `--help` is not checked, unless this is set: the word may be the value of an unknown option. */
  despiteHelp?: boolean;
  /** Exact commands for a client's own deny list. Only those that the rule denies under the policy are listed. */
  staticDeny?(policy: Policy): string[];
  /** Whether a word, in text that does not parse, could be this rule's business. By default its `programs` are. */
  suspects?(word: string, context: Context, text: string): boolean;

  /** The programs that `check` sees; without them it sees every call. */
  programs?: Names;
  check?(call: Call, context: Context): Outcome | Outcome[];
  /** Sees each use of a file, by a file tool (no `call`) or by any program. */
  checkFile?(use: FileUse, context: Context, call: Call | undefined): Outcome | Outcome[];
  /** Sees each call of an MCP tool, or of a client's tool that is neither a shell nor a file tool. */
  checkTool?(tool: ToolUse, context: Context): Outcome | Outcome[];
  /** Sees the start of a session, and the end of each turn that changed a file. */
  checkMoment?(moment: Moment, context: Context): Outcome;
  /** Whether `checkText` cares about this file, so that no other is read. */
  watchesText?(path: string, context: Context): boolean;
  checkText?(change: TextChange, context: Context): Outcome | Outcome[];
}

type Having<Key extends keyof Rule> = Required<Pick<Rule, Key>>;

/** A built-in rule has at least one check, and each of its examples states the verdict. */
type BuiltInRule = Rule & { examples: { stops?: never; passes: Example[] } } & (
    | Having<"check">
    | ((Having<"checkFile"> | Having<"checkText"> | Having<"checkTool">) & { programs?: never })
  );

export const defineRule = (rule: BuiltInRule): Rule => rule;

/** Built-in rules that a policy can switch on or off together. Each rule's id starts with the pack's name. */
export interface Pack extends SettingEffects {
  name: string;
  rules: Rule[];
  /** The pack is off until a policy lists it under `enable`. */
  optIn?: boolean;
  /** Each of its rules is `essential`. */
  essential?: boolean;
}
