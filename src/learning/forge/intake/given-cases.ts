import path from "node:path";
import { UserError } from "../../../lib/errors.ts";
import { unique } from "../../../lib/list.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { type Case, type ForgeSettings, MAX_RUNS } from "../state/schema.ts";
import { holdsCases, listCases } from "./cases.ts";

const MIN_TO_SEAL = 5;

export interface CaseOptions {
  cases?: string;
  examples?: string;
  holdout?: string;
}

export type CaseSets = Pick<ForgeSettings, "cases" | "holdout">;

export const foldersOf = (cases: Case[]): string[] => unique(cases.map((each) => path.dirname(each.path)));

/** The cases that a command names. `ofExamples` says that the forge already learns from examples. */
export function givenCases(options: CaseOptions, cwd: string, root: string, ofExamples = false): CaseSets {
  const list = (option: keyof CaseOptions, examples: boolean): Case[] =>
    options[option] === undefined ? [] : listCases(`--${option}`, options[option], cwd, root, examples);
  const cases = [...list("cases", false), ...list("examples", true)];
  const holdout = list("holdout", ofExamples || options.examples !== undefined);
  const folders = (some: Case[]): string[] => foldersOf(some).map((folder) => path.resolve(root, folder));
  if (
    folders(cases).some((seen) => folders(holdout).some((sealed) => isWithin(seen, sealed) || isWithin(sealed, seen)))
  ) {
    const option = options.cases === undefined ? "--examples" : "--cases";
    throw new UserError(`${option} and --holdout overlap, so nothing would be sealed. Give each its own folder.`, 2);
  }
  return { cases, holdout };
}

/** With no holdout, seals a third of five or more examples, spread evenly over their names. */
export function sealSome({ cases, holdout }: CaseSets): CaseSets {
  const examples = cases.filter(({ isExample }) => isExample);
  if (holdout.length || examples.length < MIN_TO_SEAL) return { cases, holdout };
  const sealed = examples.filter((_, index) => index % 3 === 1);
  return { cases: cases.filter((each) => !sealed.includes(each)), holdout: sealed };
}

/** Each entry once, and each under a name of its own. */
export function distinctCases(cases: Case[]): Case[] {
  const named = new Map<string, Case>();
  for (const each of new Map(cases.map((one) => [one.path, one])).values()) {
    let { name } = each;
    for (let count = 2; named.has(name); count++) name = `${each.name}-${count}`;
    named.set(name, { ...each, name });
  }
  if (named.size <= MAX_RUNS) return [...named.values()];
  throw new UserError(`That makes ${named.size} cases, and the limit is ${MAX_RUNS}. Remove some.`, 2);
}

/**
 * A forge's training cases as their folders hold them today: with new entries, and without deleted ones.
 * A whole folder that is gone is an error, unless the person `namesOthers` to go on with.
 */
export function currentCases({ cases, holdout }: CaseSets, root: string, namesOthers = false): Case[] {
  const listed = foldersOf(cases).flatMap((folder) => {
    const examples = cases.some((each) => each.isExample && path.dirname(each.path) === folder);
    if (!holdsCases(path.resolve(root, folder))) {
      if (namesOthers) return [];
      throw new UserError(
        `The forge's cases in ${folder} are gone.`,
        2,
        `Put them back. To go on without them, run \`rulesmith forge improve\` with ${examples ? "--examples" : "--cases"} and a folder that is still there.`,
      );
    }
    return listCases("The forge's folder of cases", folder, root, root, examples);
  });
  const has = (some: Case[], entry: Case): boolean => some.some((each) => each.path === entry.path);
  const added = listed.filter((each) => !has(cases, each) && !has(holdout, each));
  return [...cases.filter((each) => has(listed, each)), ...added];
}
