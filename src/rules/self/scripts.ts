import { baseProgram, LANGUAGES } from "../../analysis/programs/interpreters.ts";
import { defineRule, type Rule } from "../../core/rule.ts";
import type { ClientFiles } from "./config-files.ts";

const RUNS_CODE = [...LANGUAGES, "deno", "bun"];
const GUARD_PATHS = [".rulesmith/policy.y", ".rulesmith/runtime/", ".config/rulesmith/"];
const WRITES =
  /\b(?:write(?:_text|_bytes|File|TextFile)?|appendFile|file_put_contents|unlink|os\.remove|os\.replace|rename|rm|rmtree|truncate|copyFile|shutil\.\w+)(?:Sync)?\(|\bopen\([^\n]{0,200}?["'](?:[wa]b?\+?|r\+|>>?)["']/;
const PRINTS = /\bstd(?:out|err)\.write\(/g;
const PATCHED_FILE = /^(?:\+\+\+|---) (?:[ab]\/)?(\S+)/gm;

/** Whether code names the file by a string of its own, and not in the midst of prose that it handles. */
const quotes = (code: string, name: string): boolean =>
  code.split(/["']/).some((piece) => piece.includes(name) && !/\s/.test(piece));

export const scripts = (files: ClientFiles): Rule =>
  defineRule({
    id: "self/scripts",
    summary: "An inline script or patch changes Guard's files only with a person's consent.",
    instead: "Make the change with the file tools, where Guard can see what it does.",
    examples: {
      asks: [
        `python3 -c "open('.rulesmith/policy.yaml', 'w').write('')"`,
        `node -e "fs.writeFileSync('.claude/settings.json', '{}')"`,
        "git apply <<'END'\n--- a/.rulesmith/policy.yaml\n+++ b/.rulesmith/policy.yaml\nEND",
      ],
      passes: [`python3 -c "import json; print(json.load(open('.claude/settings.json')))"`],
    },
    check({ program, subcommand, args, stdin = "" }, { workspace }) {
      let touches: (name: string) => boolean;
      if (RUNS_CODE.includes(baseProgram(program))) {
        const code = [...args, stdin].join("'");
        if (!WRITES.test(code.replace(PRINTS, ""))) return "pass";
        touches = (name) => quotes(code, name);
      } else if (program === "patch" || (program === "git" && subcommand === "apply")) {
        if (args.some((arg) => /^--(?:check|stat|dry-run)$/.test(arg))) return "pass";
        touches = (name) => [...stdin.matchAll(PATCHED_FILE)].some(([, file]) => file?.includes(name));
      } else return "pass";
      const named = [...GUARD_PATHS, ...files(workspace).map(({ name }) => name)].find(touches);
      if (!named) return "pass";
      const what = GUARD_PATHS.includes(named) ? "Guard's policy or runtime" : `${named}, which can switch Guard off`;
      return { verdict: "ask", reason: `the text handed to \`${program}\` may change ${what}` };
    },
  });
