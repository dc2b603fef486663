import { stringify } from "yaml";

/** Command, path and edit rules in turn. All of the edit rules watch the file that is edited. */
function ruleOf(n: number): object {
  const kinds = [
    { command: { program: n % 2 ? "npm" : `tool${n}`, subcommand: `verb${n}`, flags: "--force" } },
    { path: { files: `gen${n}/**` } },
    { edit: { files: "src/**/*.ts", except: "src/old/**", pattern: `\\blegacy${n}\\(` } },
  ];
  return { id: `rule-${n}`, message: `Rule ${n} says to do it another way.`, ...kinds[n % kinds.length] };
}

/** The text of a policy with that many rules. */
export const manyRules = (count: number): string =>
  stringify({ version: 1, rules: Array.from({ length: count }, (_, n) => ruleOf(n)) });
