import fs from "node:fs";

/** The lines in `fixtures/windows/` for one shell, each with the rule that must stop it, or with `pass`. */
export function windowsCases(shell) {
  const text = fs.readFileSync(new URL(`../fixtures/windows/${shell}.txt`, import.meta.url), "utf8");
  return text
    .split(/^\[([\w/-]+)\]$/m)
    .slice(1)
    .flatMap((rule, index, pieces) =>
      index % 2 === 1
        ? []
        : pieces[index + 1]
            .trim()
            .split(/\n(?! {2})/)
            .map((command) => ({ rule, command: command.replaceAll("\n  ", "\n") })),
    );
}
