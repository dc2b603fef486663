import { newMatch } from "../../analysis/new-match.ts";
import { isNamedBy } from "../../analysis/reach.ts";
import { pathInWords } from "../../analysis/wording.ts";
import type { Rule } from "../../core/rule.ts";

const NOT_IN_COMMENT = String.raw`(?<!^[ \t]{0,80}(?://|/?\*|<!--).{0,300})`;

/** The checks of a rule that denies new matches of `pattern` in any script but the Env module. */
export const outsideEnvModule = (pattern: RegExp, what: string): Required<Pick<Rule, "watchesText" | "checkText">> => ({
  watchesText: (file, { policy, workspace }) =>
    /\.(?:js|gs|tsx?|html)$/i.test(file) && !isNamedBy(policy.envModule, file, workspace),
  checkText(change, { policy, workspace }) {
    const match = newMatch(change, new RegExp(pattern.source + NOT_IN_COMMENT, `gm${pattern.flags}`));
    if (!match) return "pass";
    const place = `${pathInWords(change.path, workspace)}:${match.line}`;
    const module = policy.envModule.map(({ text }) => text).join(", ");
    const reason = `${place} adds ${what} outside the Env module, which the setting apps_script.env_module gives as ${module}`;
    return { verdict: "deny", line: match.line, reason };
  },
});
