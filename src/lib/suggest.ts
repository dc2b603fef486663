import { distance } from "fastest-levenshtein";

const sortedLetters = (word: string): string => [...word].sort().join("");

/** A sentence that suggests the nearest of `names`, if it is near enough to be what was meant. */
export function suggest(name: string, names: string[]): string {
  const typed = name.toLowerCase();
  const typos = (each: string) => Math.min(distance(typed, each), distance(typed, each.replace(/.*\//, "")) + 0.5);
  // Two swapped letters count as two typos, so a tie goes to the name with the same letters.
  const otherLetters = (each: string) => distance(sortedLetters(typed), sortedLetters(each));
  const isPart = (each: string) =>
    Math.min(typed.length, each.length) > 2 && (each.includes(typed) || typed.includes(each));
  const near = names.filter(
    (each) => isPart(each) || otherLetters(each) === 0 || typos(each) <= Math.max(1.5, typed.length / 2.5),
  );
  const nearest = near.toSorted((a, b) => typos(a) - typos(b) || otherLetters(a) - otherLetters(b))[0];
  return nearest === undefined ? "" : ` Did you mean \`${nearest}\`?`;
}
