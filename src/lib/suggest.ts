import { distance } from "fastest-levenshtein";

const sortedLetters = (word: string): string => [...word].sort().join("");

/** A sentence that suggests the nearest of `names`. */
export function suggest(name: string, names: string[]): string {
  const typed = name.toLowerCase();
  const typos = (each: string) => Math.min(distance(typed, each), distance(typed, each.replace(/.*\//, "")) + 0.5);
  // Two swapped letters count as two typos, so a tie goes to the name with the same letters.
  const otherLetters = (each: string) => distance(sortedLetters(typed), sortedLetters(each));
  const nearest = names.toSorted((a, b) => typos(a) - typos(b) || otherLetters(a) - otherLetters(b))[0];
  return nearest === undefined ? "" : ` Did you mean \`${nearest}\`?`;
}
