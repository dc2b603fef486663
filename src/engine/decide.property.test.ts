import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { loadProject } from "../features/project.ts";
import { decide } from "./decide.ts";

// These commands are only judged, never run.
const place = scratch();
const SEEDED = { seed: 20261225, numRuns: 400 };
const { policy, workspace, rules } = loadProject(place.project, { env: place.env });
const judge = (command) =>
  decide({ kind: "run", shell: "bash", command, cwd: place.project }, { policy, workspace, rules });

const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text) => `"${text.replace(/[\\"$`]/g, "\\$&")}"`;
const heredoc = (text) => `<<'END${text.length}'\n${text}\nEND${text.length}\n`;
const quote = fc.constantFrom(single, double);

const DENIED = ["git push origin main", "git reset --hard", "rm -rf /srv/data", "cat .env", "vercel --prod"];
const spelling = fc.constantFrom(
  (word) => word,
  single,
  double,
  (word) => `\\${word}`,
  (word) => `${word[0]}''${word.slice(1)}`,
  (word) => `$(echo ${word})`,
);
const prefix = fc.constantFrom(
  "sudo -u web",
  "env A=1",
  "timeout 5",
  "nice -n 1",
  "nohup",
  "command",
  "npx",
  "pnpm exec",
  "xargs",
);
const simple = fc
  .tuple(
    fc.constantFrom(...DENIED),
    fc.array(spelling, { minLength: 4, maxLength: 4 }),
    fc.array(prefix, { maxLength: 3 }),
  )
  .map(([command, spell, prefixes]) =>
    [...prefixes, ...command.split(" ").map((word, index) => spell[index](word))].join(" "),
  );

const NESTINGS = [
  (inner) => `true && { ${inner}\n}`,
  (inner) => `ls; ( ${inner}\n) | wc -l`,
  (inner) => `false || { ${inner}\n}`,
  (inner) => `echo "$( ${inner}\n)"`,
  (inner) => `wc <( ${inner}\n)`,
  (inner) => `for n in 1 2; do ${inner}\ndone`,
  (inner) => `if ls; then ${inner}\nfi`,
  (inner) => `f${inner.length}() { ${inner}\n}; f${inner.length}`,
  (inner) => `bash ${heredoc(inner)}`,
  (inner, quoted) => `sudo bash -c ${quoted(inner)}`,
  (inner, quoted) => `eval ${quoted(inner)}`,
  (inner, quoted) => `sh <<< ${quoted(inner)}`,
  (inner, quoted) => `echo ${quoted(inner)} | sh`,
  (inner, quoted) => `find . -name a -exec sh -c ${quoted(inner)} \\;`,
];
const nested = fc
  .tuple(simple, fc.array(fc.tuple(fc.constantFrom(...NESTINGS), quote), { maxLength: 5 }))
  .map(([command, layers]) => layers.reduce((inner, [nest, quoted]) => nest(inner, quoted), command));

test("a denied command stays denied under any nesting of wrappers, quoting and lists", () => {
  fc.assert(
    fc.property(nested, (command) => {
      const { verdict, findings } = judge(command);
      expect(verdict).toBe("deny");
      expect(findings.filter(({ rule }) => rule.startsWith("guard/"))).toEqual([]);
    }),
    SEEDED,
  );
});

test("the same words as text pass", () => {
  const asText = fc.constantFrom(
    (text, quoted) => `echo ${quoted(text)}`,
    (text, quoted) => `gh issue create --title a --body ${quoted(text)}`,
    (text, quoted) => `grep -rn ${quoted(text)} docs`,
    (text) => `cat > /tmp/notes.md ${heredoc(text)}`,
    (text) => `gh pr create --body "$(cat ${heredoc(text)})"`,
    (text) => text.replace(/^/gm, "# "),
  );
  fc.assert(
    fc.property(nested, asText, quote, (command, wrap, quoted) => {
      expect(judge(wrap(command, quoted)).findings).toEqual([]);
    }),
    SEEDED,
  );
});

test("no input makes the reader or a rule throw", () => {
  const tokens =
    "$( ) ` ' \" ${ } { , .. (( )) [[ ]] <( << <<< > >& | && ; ;; & \\ # = ~ * [z-a] -- -c -rf $@ \0 é 漢 if then fi for in do done case esac f() git push add rm find -exec xargs curl -d bash eval cd printf ssh npm run cp __proto__ python";
  const soup = fc.array(fc.tuple(fc.constantFrom(...tokens.split(" ")), fc.constantFrom("", " ", " ", "\n")), {
    maxLength: 30,
  });
  const input = fc.oneof(
    soup.map((parts) => parts.flat().join("")),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(input, (command) => {
      expect(judge(command).findings.filter(({ rule }) => rule === "guard/fault")).toEqual([]);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});
