import fs from "node:fs";
import path from "node:path";
import { idsOf, unique } from "../../../lib/list.ts";
import { openBackend } from "../../steps/backend.ts";
import { lastId } from "../loop/bundle.ts";
import { openAssumptions } from "../loop/evidence.ts";
import { bestVersion, usedIds } from "../loop/history.ts";
import { isClean } from "../loop/run.ts";
import { deliveredRules } from "../skill/delivered.ts";
import type { Forge } from "../state/paths.ts";
import {
  type Case,
  type ForgeSettings,
  hasExamples,
  isJudged,
  type Seed,
  type State,
  taskText,
} from "../state/schema.ts";
import { type LoadedForge, newState } from "../state/store.ts";
import { fingerprint } from "./cases.ts";
import { type CaseOptions, currentCases, distinctCases, foldersOf, givenCases, sealSome } from "./given-cases.ts";
import { checkerSettings, DEFAULTS, MAX_TEXT, refuseEmpty, refuseLong, runsFor } from "./settings.ts";

export interface ImproveOptions extends CaseOptions {
  feedback?: string;
  check?: string;
}

export interface VerifyOptions extends CaseOptions {
  agent?: string;
}

const namesOf = (cases: Case[]): string[] => cases.map(({ name }) => name);

/** A forge's own settings, starting from what it delivered. */
function goOnFrom(forge: Forge, loaded: LoadedForge): ForgeSettings & { from: Seed } {
  const { settings, journal, allowance } = loaded.state;
  const { history } = loaded.position;
  const rules = deliveredRules(forge, loaded);
  const from: Seed = {
    generation: (settings.from?.generation ?? 0) + 1,
    rules,
    usedIds: Math.max(usedIds(history), lastId(idsOf(rules))),
    oldCases: namesOf(settings.cases),
    unsealed: [],
    assumptions: openAssumptions(history),
    checklist: journal.criteria ?? settings.from?.checklist ?? [],
  };
  const { hidden = [], cases, holdout, checkerFiles } = settings;
  return {
    ...settings,
    budget: allowance ?? settings.budget,
    hidden: unique([...hidden, ...foldersOf([...cases, ...holdout]), ...checkerFiles]),
    from,
  };
}

const keptChecklist = (settings: ForgeSettings) =>
  isJudged(settings) && settings.from?.checklist.length ? settings.from.checklist : undefined;

/** The state in which `improve` begins. `cwd` is where the person typed it. */
export function improvementOf(forge: Forge, loaded: LoadedForge, options: ImproveOptions, cwd: string): State {
  const { root } = forge;
  refuseEmpty("--feedback", options.feedback);
  refuseLong("--feedback", options.feedback, MAX_TEXT);
  const old = goOnFrom(forge, loaded);
  const given = givenCases(options, cwd, root, hasExamples(old));
  const isKnown = (entry: Case): boolean => [...old.cases, ...old.holdout].some((each) => each.path === entry.path);
  const isFolderKnown = (entry: Case): boolean => foldersOf(old.cases).includes(path.dirname(entry.path));
  const fresh = sealSome({ cases: given.cases.filter((each) => !isKnown(each)), holdout: given.holdout });
  // Naming the forge's own folder again adds its new entries, and does not open those that were sealed in it.
  const opened = given.cases.filter((each) => isKnown(each) && !isFolderKnown(each));

  // The report gave the reasons for each sealed failure, so whatever follows may have learned from it.
  const failed = (loaded.position.sealed?.with ?? []).filter((run) => !isClean(run)).map(({ input }) => input);
  const oldSealed = old.holdout.filter((each) => fs.existsSync(path.resolve(root, each.path)));
  const cases = distinctCases([
    ...currentCases({ cases: old.cases, holdout: [...old.holdout, ...fresh.holdout] }, root, given.cases.length > 0),
    ...oldSealed.filter(({ name }) => failed.includes(name)),
    ...opened,
    ...fresh.cases,
  ]);
  const sealed = [...oldSealed, ...fresh.holdout];
  const learned = new Set(sealed.length ? cases.map((each) => fingerprint(root, each)) : []);
  const unsealed = sealed.filter((each) => learned.has(fingerprint(root, each)));

  const said = options.feedback?.trim();
  const feedback = unique([bestVersion(loaded.position.history).feedback, said].flatMap((each) => each ?? []));
  const settings: ForgeSettings = {
    ...old,
    ...(options.check === undefined ? {} : checkerSettings(options.check, taskText(old), cwd, root)),
    cases,
    holdout: distinctCases(sealed.filter((each) => !unsealed.includes(each))),
    runs: runsFor(cases, old.runs),
    feedback: unique([...(old.feedback ?? []), ...feedback]),
    from: { ...old.from, unsealed: unique(namesOf(unsealed)), feedback: feedback.join("\n") || undefined },
  };
  // Feedback and new examples may ask for something that the old checklist does not.
  return newState(settings, said || options.examples ? undefined : keptChecklist(settings));
}

/** The state in which `verify` begins: the cases that it is given, or else the forge's own. */
export function verificationState(forge: Forge, loaded: LoadedForge, options: VerifyOptions, cwd: string): State {
  const old = goOnFrom(forge, loaded);
  const given = givenCases(options, cwd, forge.root).cases;
  const cases = distinctCases(given.length ? given : currentCases(old, forge.root));
  const { agent } = options;
  const budget = agent && openBackend({ agent })?.reportsCost ? (old.budget ?? DEFAULTS.budget) : undefined;
  const backend = agent ? { agent, agentCommand: undefined, budget } : {};
  const settings: ForgeSettings = { ...old, ...backend, cases, holdout: [], runs: 1, verify: true };
  return newState(settings, keptChecklist(settings));
}
