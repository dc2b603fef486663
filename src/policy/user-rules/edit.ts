import { type NewMatch, newMatch } from "../../analysis/new-match.ts";
import { pathInWords } from "../../analysis/wording.ts";
import type { RunGate } from "../../core/gate.ts";
import type { Conditions, Pattern, Runnable, UserRule } from "../../core/policy.ts";
import type { Context, Outcome, Rule, TextChange } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { mapWithin, TIMED_OUT } from "../../lib/time-limit.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { holds, isInFileSet } from "./conditions.ts";
import { gateName, rootFor } from "./unless.ts";

type Searches = Map<Pattern, NewMatch | undefined | typeof TIMED_OUT>;

/** A second for each pattern, and one more for each 5 MB that it must search. */
const timeLimit = ({ before, after }: TextChange): number => 1000 + Math.ceil((before.length + after.length) / 5000);

/** The policy spells out what it forbids, and the runtime is nobody's code to fix. */
const watches = ({ edit }: UserRule, file: string, workspace: Workspace): boolean =>
  edit !== undefined && !file.startsWith(`${workspace.root}/${GUARD_DIR}/`) && isInFileSet(edit, file, workspace);

function search(rules: UserRule[], change: TextChange, workspace: Workspace): Searches {
  const patterns = rules
    .filter((rule) => watches(rule, change.path, workspace))
    .flatMap((rule) => rule.edit?.patterns ?? []);
  const results = mapWithin(timeLimit(change), patterns, ({ source, flags }) =>
    newMatch(change, new RegExp(source, flags)),
  );
  return new Map(patterns.map((pattern, index) => [pattern, results[index]]));
}

const added = ({ line, text }: NewMatch, file: string) => ({ line, reason: `${file}:${line} adds \`${text}\`` });

const cutOff = ({ source }: Pattern, file: string) => ({
  reason: `the pattern \`${source}\` took too long on ${file}, and was cut off`,
  instead: "Ask the user to simplify it in the policy. A repeat inside a repeat, as in `(a+)+`, is the usual cause.",
});

/** The linter can only run on a file that is on disk, so its finding waits for the hook. */
function lint(
  run: Runnable,
  { verdict }: UserRule,
  { path, before, after }: TextChange,
  { workspace }: Context,
): Outcome {
  if (before === after && after !== "") return "pass";
  const gate: RunGate = {
    kind: "lint",
    ...run,
    root: rootFor({ file: path }, workspace) ?? workspace.root,
    path,
    before,
    after,
  };
  return { verdict, reason: `${pathInWords(path, workspace)} must satisfy \`${gateName(gate)}\``, gate };
}

const applies = (
  { edit = {}, unless }: { edit?: Conditions; unless?: Conditions },
  file: string,
  context: Context,
): boolean => holds(edit, { file }, context) && !(unless && holds(unless, { file }, context));

/** Makes the checks of edit rules. The first that sees a change searches it for all of them, under one timer. */
export function editChecks(rules: UserRule[]): (rule: UserRule) => Partial<Rule> {
  const searched = new WeakMap<TextChange, Searches>();
  return (rule) => ({
    watchesText: (file, context) => watches(rule, file, context.workspace) && applies(rule, file, context),
    checkText(change, context) {
      if (rule.edit?.run) return lint(rule.edit.run, rule, change, context);
      const { workspace } = context;
      const searches = searched.get(change) ?? search(rules, change, workspace);
      searched.set(change, searches);
      return (rule.edit?.patterns ?? []).flatMap((pattern): Outcome[] => {
        const match = searches.get(pattern);
        if (!match) return [];
        const file = pathInWords(change.path, workspace);
        return [{ verdict: rule.verdict, ...(match === TIMED_OUT ? cutOff(pattern, file) : added(match, file)) }];
      });
    },
  });
}
