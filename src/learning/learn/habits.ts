import path from "node:path";
import type { Project } from "../../core/project.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Finding } from "../../core/verdict.ts";
import { ruleIdInFile } from "../../features/allow.ts";
import { neverLoosen } from "../../features/never-loosen.ts";
import { shortHash } from "../../lib/hash.ts";
import { entryOf } from "../../lib/table.ts";
import type { ExceptionEntry } from "../../policy/schema.ts";
import { MASK } from "../../state/log/shapes.ts";
import { isWithin, projectPath, tildePath } from "../../workspace/paths.ts";
import { MIN_SESSIONS } from "./failures.ts";
import { type Masker, maskerFor } from "./mask.ts";

const MAX_HABITS = 20_000;
const MAX_SUBJECT = 200;
const MAX_PLACES = 3;

type Exception = Omit<ExceptionEntry, "reason">;

/** Something that Guard would stop, with the narrowest exception that lets it through. */
export interface Habit {
  key: string;
  exception: Exception;
  /** How often it was let run, and in which sessions. */
  calls: number;
  sessions: Set<string>;
  refused: boolean;
  /** Where the first call of the first few sessions stands: a transcript's line, or an entry of the log. */
  places: string[];
}

export type StopFacts = Pick<Finding, "rule" | "host" | "tool" | "like" | "command" | "path" | "savedIn">;

/** Counts what Guard would stop, by the exception that would let it through. */
export class Habits {
  private readonly byKey = new Map<string, Habit>();
  private readonly project: Project;
  private readonly mask: Masker;

  constructor(project: Project) {
    this.project = project;
    this.mask = maskerFor(project);
  }

  /** The habit behind each of one call's findings. If one of them must never be loosened, none is a habit. */
  behind(findings: StopFacts[]): (Habit | undefined)[] {
    if (findings.some(neverLoosen)) return [undefined];
    return findings.map((finding) => {
      const exception = this.exceptionFor(finding);
      if (!exception) return undefined;
      const key = shortHash(JSON.stringify(exception));
      if (!this.byKey.has(key) && this.byKey.size < MAX_HABITS)
        this.byKey.set(key, {
          key,
          exception: structuredClone(exception),
          calls: 0,
          sessions: new Set(),
          refused: false,
          places: [],
        });
      return this.byKey.get(key);
    });
  }

  /** Those that ran in enough sessions and were never refused, most calls first. */
  settled(): Habit[] {
    return [...this.byKey.values()]
      .filter(({ sessions, refused }) => sessions.size >= MIN_SESSIONS && !refused)
      .sort((a, b) => b.calls - a.calls);
  }

  private mayLoosen(id: string): boolean {
    const { policy } = this.project;
    // The project wrote such a rule to end a habit, and the sessions before it are full of that habit.
    const isOwnBan =
      !entryOf(policy.shared, id) && policy.rules.some((rule) => rule.id === id && rule.verdict === "deny");
    return !policy.pinned.includes(id) && !isOwnBan;
  }

  private exceptionFor({ rule: id, host, tool, like, command, path: file, savedIn }: StopFacts): Exception | undefined {
    const { rules, policy, workspace } = this.project;
    const isOn = rules.all.some((each) => each.id === id);
    // A question about work at stake comes from today's files, and says nothing of the past.
    if (!isOn || savedIn || !this.mayLoosen(id)) return undefined;
    const absolute = file && path.resolve(workspace.root, file);
    const named =
      absolute &&
      (isWithin(absolute, workspace.root)
        ? projectPath(absolute, workspace.root)
        : tildePath(absolute, workspace.home));
    const [key, value] = Object.entries({ like, host, tool, command, path: named }).find(([, each]) => each) ?? [];
    if (!key || !value || !isKnown(value) || value.length > MAX_SUBJECT) return undefined;
    // All but a command are read as globs, and the policy is committed, so it must hold no secret.
    if (
      (key !== "command" && /[*?[\]{}()!]/.test(value)) ||
      value.includes(MASK) ||
      value.includes("‹") ||
      this.mask(value) !== value
    )
      return undefined;
    return { rule: ruleIdInFile(id, policy), [key]: value };
  }
}

/** Notes that a habit's call was let run, or was refused. */
export function noteRun(habit: Habit, ran: boolean, session: string, place: string): void {
  habit.refused ||= !ran;
  if (!ran) return;
  habit.calls++;
  if (!habit.sessions.has(session) && habit.places.length < MAX_PLACES) habit.places.push(place);
  habit.sessions.add(session);
}
