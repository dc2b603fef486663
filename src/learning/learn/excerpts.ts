import type { CallOutcome, PastCall, PastEvent } from "../../clients/protocol/transcripts.ts";
import type { Project } from "../../core/project.ts";
import { relocator } from "../../features/replay/relocate.ts";
import { shortHash } from "../../lib/hash.ts";
import { unique } from "../../lib/list.ts";
import { clip } from "../../lib/text.ts";
import { type CallText, callText, maskedCall, shortCopy } from "./call-text.ts";
import { RepeatedFailures } from "./failures.ts";
import { type Masker, maskerFor } from "./mask.ts";
import { refOf } from "./outcomes.ts";
import { ownWords } from "./own-words.ts";
import type { Excerpt, ShownCall } from "./session.ts";

// No word marks a correction in every language. So every message is a candidate, and a model tells them apart.

export const MAX_EXCERPTS = 240;
const CALLS_REMEMBERED = 60;
const LAST_CALLS = 4;
const NAMED_CALLS = 3;
const CALLS_AFTER = 2;
const MAX_AFTER = 240;
const MAX_ERROR = 240;
/** A shorter message, such as "yes", says nothing by itself. Bytes, since a few characters of Chinese do. */
const MIN_BYTES = 5;

type SeenCall = CallText & { ref: string; isRead: boolean; outcome?: CallOutcome };

/** An excerpt while the transcripts are read, with its texts not yet masked. */
type Candidate = Omit<Excerpt, "id" | "before" | "after"> & { before: SeenCall[]; after: SeenCall[] };

const isRefused = ({ outcome }: SeenCall): boolean => outcome === "refused";
const showsTrouble = ({ before, interrupted, failure }: Candidate): boolean =>
  Boolean(interrupted || failure || before.some(isRefused));
const byTime = (a: Candidate, b: Candidate): number => (a.time ?? "").localeCompare(b.time ?? "");

/** The calls that a message may be about: the last few, any that were refused, and those that share a name with it. */
function callsMeant(calls: SeenCall[], typed = ""): SeenCall[] {
  const names = typed.toLowerCase().match(/[a-z][\w.-]+\w/g) ?? [];
  const named = names
    .map((name) => calls.filter(({ text }) => text.toLowerCase().includes(name)))
    .filter((having) => having.length > 0)
    // The rarest name says the most.
    .sort((a, b) => a.length - b.length)
    .flatMap((having) => having.slice(-1));
  const meant = [
    ...calls.slice(-LAST_CALLS),
    ...calls.filter(isRefused).slice(-LAST_CALLS),
    ...unique(named).slice(0, NAMED_CALLS),
  ];
  return calls.filter((call) => meant.includes(call));
}

/** Follows the transcripts, and keeps a bounded number of candidates: first those that show trouble, then the newest. */
class Finder {
  found = 0;
  private candidates: Candidate[] = [];
  private readonly failures = new RepeatedFailures<Candidate>();
  private readonly relocationOf: ReturnType<typeof relocator>;
  private readonly project: Project;
  private readonly isOpen: (key: string) => boolean;

  /** The calls since the last message that was kept, by id. */
  private recent = new Map<string, SeenCall>();
  /** The calls that were still running at that message, and may yet be refused. */
  private running = new Map<string, SeenCall>();
  private refusal: PastEvent | undefined;
  private interrupted = false;
  private awaitingCalls: Candidate[] = [];
  private transcript: string | undefined;

  constructor(project: Project, isOpen: (key: string) => boolean) {
    this.project = project;
    this.isOpen = isOpen;
    this.relocationOf = relocator(project.workspace);
  }

  take(event: PastEvent): void {
    if (event.transcript !== this.transcript) this.endTranscript();
    this.transcript = event.transcript;
    if (event.kind === "call") this.call(event);
    else if (event.kind === "result") this.result(event);
    else if (event.kind === "interrupt") this.interrupted = true;
    else this.message(event, shortCopy(ownWords(event.text)));
  }

  finish(): Candidate[] {
    this.endTranscript();
    for (const [candidate, sessions] of this.failures.repeated())
      this.keep({ ...candidate, failure: { error: candidate.failure?.error ?? "", sessions } });
    this.trim();
    return this.candidates.sort(byTime);
  }

  private endTranscript(): void {
    if (this.refusal) this.message(this.refusal, "");
    this.recent.clear();
    this.running.clear();
    this.interrupted = false;
    this.awaitingCalls = [];
  }

  private call(event: PastCall): void {
    // The person refused a call, and said nothing.
    if (this.refusal) this.message(this.refusal, "");
    const actions = event.actions.map(this.relocationOf(event.startDir).action);
    const isRead = actions.every(({ kind }) => kind === "read");
    const call = { ...callText(actions, this.project), ref: refOf(event), isRead };
    this.recent.set(event.id ?? call.ref, call);
    for (const id of this.recent.keys()) if (this.recent.size > CALLS_REMEMBERED) this.recent.delete(id);
    if (isRead) return;
    this.awaitingCalls = this.awaitingCalls.filter(({ after }) => after.push(call) < CALLS_AFTER);
  }

  private result(event: PastEvent & { kind: "result" }): void {
    const call = this.recent.get(event.id) ?? this.running.get(event.id);
    if (!call) return;
    this.recent.set(event.id, call);
    call.outcome = event.outcome;
    if (event.outcome === "refused") this.refusal = event;
    if (event.outcome !== "failed" || !call.isCommand) return;
    this.failures.add(call.text, event, (key, error) => {
      const candidate = { ...placeOf(event), key, before: [call], failure: { error, sessions: 0 }, after: [] };
      this.awaitingCalls.push(candidate);
      return candidate;
    });
  }

  private message(event: PastEvent, typed: string): void {
    if (!this.refusal && (!typed || (!this.interrupted && Buffer.byteLength(typed) < MIN_BYTES))) return;
    const calls = [...this.recent.values()].filter((call) => !call.isRead || isRefused(call));
    const before = callsMeant(calls, typed);
    const key = shortHash(JSON.stringify([event.time, typed || before.at(-1)?.text]));
    const candidate = {
      ...placeOf(event),
      key,
      before,
      interrupted: this.interrupted || undefined,
      typed: typed || undefined,
      after: [],
    };
    this.keep(candidate);
    this.awaitingCalls = [candidate];
    this.running = new Map([...this.recent].filter(([, { outcome }]) => !outcome));
    this.recent.clear();
    this.refusal = undefined;
    this.interrupted = false;
  }

  private keep(candidate: Candidate): void {
    if (!this.isOpen(candidate.key)) return;
    this.found++;
    if (this.candidates.push(candidate) > 2 * MAX_EXCERPTS) this.trim();
  }

  private trim(): void {
    this.candidates = this.candidates
      .sort((a, b) => Number(showsTrouble(a)) - Number(showsTrouble(b)) || byTime(a, b))
      .slice(-MAX_EXCERPTS);
  }
}

const placeOf = ({ transcript, line, time }: PastEvent) => ({ transcript, line, time });

function masked({ before, typed, failure, after, ...rest }: Candidate, id: string, mask: Masker): Excerpt {
  const shown = (call: SeenCall, most?: number): ShownCall => ({
    ref: call.ref,
    text: maskedCall(call, mask, most),
    outcome: call.outcome,
  });
  return {
    id,
    ...rest,
    before: before.map((call) => shown(call)),
    typed: typed && mask(typed),
    failure: failure && { ...failure, error: clip(mask(failure.error), MAX_ERROR) },
    after: after.map((call) => shown(call, MAX_AFTER)),
  };
}

/** The person's messages, their refusals, and failures that repeat, oldest first. `isOpen` takes an excerpt's key. */
export function findExcerpts(
  events: Iterable<PastEvent>,
  project: Project,
  isOpen: (key: string) => boolean,
): { excerpts: Excerpt[]; leftOut: number } {
  const finder = new Finder(project, isOpen);
  for (const event of events) finder.take(event);
  const mask = maskerFor(project);
  const excerpts = finder.finish().map((candidate, index) => masked(candidate, `E${index + 1}`, mask));
  return { excerpts, leftOut: finder.found - excerpts.length };
}
