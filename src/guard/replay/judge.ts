import path from "node:path";
import type { Action, Edit } from "../../model/action.ts";
import type { Repo } from "../../model/repo.ts";
import type { Context } from "../../model/rule.ts";
import type { Decision } from "../../model/verdict.ts";
import { decide } from "../decide.ts";
import { combine } from "../decision.ts";

export interface PastDecision extends Decision {
  /** The verdict rests on how files, the index or the branch stood at the time, for which today's stood in. */
  dependsOnState: boolean;
}

/** Judges a past call with the one engine, and watches which of today's facts it asks for. */
export function judgePast(actions: Action[], branch: string | undefined, { policy, repo }: Context): PastDecision {
  const edits = new Map(actions.flatMap((action) => (action.kind === "change" ? [[action.path, action.edit]] : [])));
  const looked = new Set<string>();
  let askedGit = false;
  const watched: Repo = {
    ...repo,
    branch,
    git: (cwd, args) => {
      askedGit = true;
      return repo.git(cwd, args);
    },
    kindOf: (file) => {
      looked.add(file);
      return repo.kindOf(file);
    },
    readText: (file) => {
      looked.add(file);
      askedGit ||= branch === undefined && path.basename(file) === "HEAD";
      const edit = edits.get(file);
      return edit ? textBefore(edit, repo.readText(file)) : repo.readText(file);
    },
  };

  const decision = combine(actions.map((action) => decide(action, policy, watched)));
  // Whether a file existed matters where it would be deleted, or is found fault with for being overwritten.
  const faulted = new Set(decision.findings.map((finding) => finding.path));
  const uses = decision.calls.flatMap(({ files }) => files);
  const atStake = [
    ...uses
      .filter((use) => use.access === "delete" || (use.access === "write" && faulted.has(use.path)))
      .map((use) => use.path),
    ...[...edits]
      .filter(([, edit]) => edit.kind === "write")
      .map(([file]) => file)
      .filter((file) => faulted.has(file)),
  ];
  const dependsOnState = askedGit || decision.saves.length > 0 || atStake.some((file) => looked.has(file));
  return { ...decision, dependsOnState };
}

/** Today's file already holds the edit, or has moved on. Judged against it, the edit would seem to add nothing. */
function textBefore(edit: Edit, today: string | undefined): string | undefined {
  if (edit.kind === "write") return undefined;
  if (edit.kind !== "replace") return today;
  return edit.replacements.reduceRight((text, { from, to }) => {
    if (to !== "" && text.includes(to)) return text.replace(to, () => from);
    return text.includes(from) ? text : `${text}\n${from}`;
  }, today ?? "");
}
