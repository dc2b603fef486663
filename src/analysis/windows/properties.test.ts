import fc from "fast-check";
import { expect, test } from "vitest";
import { windowsCases } from "../../../test/support/windows-cases.ts";
import { LimitError, MAX_DEPTH } from "../bash/frame.ts";
import { readCommand } from "../bash/read.ts";

const lookups = {
  variables: { HOME: "/home/dev", USERPROFILE: "/home/dev", TMPDIR: "/tmp" },
  wrappers: [],
  isFolder: () => false,
  realPath: (path) => path,
  output: () => undefined,
  expand: () => undefined,
  newScript: () => undefined,
};
const read = (shell, command) => readCommand(command, "/app", lookups, shell);
const probes = (shell, command) => read(shell, command).calls.filter(({ program }) => program === "probe");
const check = (property) => fc.assert(property, { seed: 21, numRuns: 300 });

const text = fc.string({ unit: fc.constantFrom(..."ab '\"`$@#;|&(){}<>,%^\n-é") });
const inSingleQuotes = (word) => `'${word.replaceAll("'", "''")}'`;
const inDoubleQuotes = (word) => `"${word.replace(/["`$]/g, "`$&")}"`;

test("PowerShell: quoted text is one argument, and never a command", () => {
  const quote = fc.constantFrom(inSingleQuotes, inDoubleQuotes, (word) => `@'\n.${word.replaceAll("\n'@", "")}\n'@`);
  check(
    fc.property(text, quote, (word, quoted) => {
      const { calls, unparsed } = read("powershell", `probe ${quoted(word)}`);
      expect(unparsed).toEqual([]);
      expect(calls.map(({ args }) => args.length)).toEqual([1]);
      if (quoted.name) expect(calls[0].args).toEqual([word]);
    }),
  );
});

test("cmd: text behind carets is never a command", () => {
  check(
    fc.property(text, (word) => {
      const { calls } = read("cmd", `probe ${word.replace(/[%\n]/g, "").replace(/./g, "^$&")}`);
      expect(calls.map(({ program }) => program)).toEqual(["probe"]);
    }),
  );
});

const NESTINGS = {
  powershell: [
    (code) => `if ($a) { ${code} } else { 1 }`,
    (code) => `try { ${code} } catch {}`,
    (code) => `$x = @(${code})`,
    (code) => `1 | % { ${code} }`,
    (code) => `& { ${code} }`,
    (code) => `@{ a = $(${code}) }`,
    (code) => `"a $(${code}) b"`,
    (code) => `a <# b #>\n${code}; c`,
    (code) => `iex ${inSingleQuotes(code)}`,
    (code) => `pwsh -nop -c ${inDoubleQuotes(code)}`,
    (code) => `pwsh -enc ${Buffer.from(code, "utf16le").toString("base64")}`,
  ],
  cmd: [
    (code) => `(${code}) >nul`,
    (code) => `a && ${code}`,
    (code) => `if exist "a b" (c) else (${code})`,
    (code) => `for %i in (1) do ${code}`,
    (code) => `(\nrem a & b\n@${code}\n)`,
  ],
};

test.each(["powershell", "cmd"])("%s: a command is found once, however it is nested", (shell) => {
  check(
    fc.property(fc.array(fc.constantFrom(...NESTINGS[shell]), { maxLength: 5 }), (nestings) => {
      const line = nestings.reduce((code, nest) => nest(code), "probe x");
      expect(probes(shell, line).map(({ args }) => args)).toEqual([["x"]]);
    }),
  );
});

test.each(["powershell", "cmd"])("%s: real lines, cut and spliced anywhere, are read without a crash", (shell) => {
  const line = fc.constantFrom(...windowsCases(shell).map(({ command }) => command));
  check(
    fc.property(line, fc.nat(80), text, line, fc.nat(80), (first, end, noise, second, start) => {
      expect(() => read(shell, first.slice(0, end) + noise + second.slice(start))).not.toThrow();
    }),
  );
});

test.each([
  ["powershell", "(".repeat(MAX_DEPTH + 1)],
  ["powershell", `$a = 'xxxx'; ${"$a = $a + $a; ".repeat(40)}`],
  ["powershell", "$f = { & $f }; & $f"],
  ["cmd", "(".repeat(MAX_DEPTH + 1)],
  ["cmd", `set a=xxxx\n${"set a=%a%%a%\n".repeat(40)}`],
])("%s: a line past a limit is refused (%#)", (shell, line) => {
  expect(() => read(shell, line)).toThrow(LimitError);
});

test.each([
  ["powershell", "probe", undefined],
  ["powershell", "probe; a", "other"],
  ["powershell", "probe | Select-Object -Last 5", "pipe"],
  ["cmd", "a & probe && b", undefined],
  ["cmd", "probe || a", "other"],
  ["cmd", "start probe", "background"],
])("%s: in `%s`, what hides the status is %s", (shell, line, cause) => {
  expect(probes(shell, line).map(({ statusHidden }) => statusHidden)).toEqual([cause]);
});
