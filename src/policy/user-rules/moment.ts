import { pathInWords } from "../../analysis/wording.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { firstFew } from "../../lib/text.ts";
import { holds, isInFileSet } from "./conditions.ts";
import { applyUnless } from "./unless.ts";

const MAX_SHOWN = 3;

/** A rule for the start of a session, or the end of a turn. */
export const momentRule = (rule: UserRule): Partial<Rule> => ({
  checkMoment(moment, context) {
    const { verdict, start, stop } = rule;
    const { workspace } = context;
    if (moment.kind === "start") {
      if (!start || !holds(start, {}, context)) return "pass";
      return applyUnless(rule, { verdict, what: "this session", reason: "the project has a reminder" }, context);
    }
    if (!stop) return "pass";
    const { changed: set, ...conditions } = stop;
    const changed = moment.changed.filter((file) => !set || isInFileSet(set, file, workspace));
    if (changed.length === 0 || !holds(conditions, { folder: moment.root }, context)) return "pass";
    const reason = `this turn changed ${firstFew(
      changed.map((file) => pathInWords(file, workspace)),
      MAX_SHOWN,
    )}`;
    return applyUnless(rule, { verdict, what: "the end of this turn", reason, folder: moment.root }, context);
  },
});
