import { distance } from "fastest-levenshtein";

export type KeyPath = (string | number)[];

/** What is wrong with one value of a policy. `at` leads to it, so that its line can be found. */
export class Fault extends Error {
  readonly at: KeyPath;

  constructor(at: KeyPath, message: string) {
    super(message);
    this.at = at;
  }
}

const sortedLetters = (word: string): string => [...word].sort().join("");

/** A sentence that suggests the nearest of `names`. */
export function suggest(name: string, names: string[]): string {
  const typed = name.toLowerCase();
  const far = (each: string) => Math.min(distance(typed, each), distance(typed, each.replace(/.*\//, "")) + 0.5);
  // Two swapped letters count as two slips, so a tie goes to the name with the same letters.
  const otherLetters = (each: string) => distance(sortedLetters(typed), sortedLetters(each));
  const nearest = names.toSorted((a, b) => far(a) - far(b) || otherLetters(a) - otherLetters(b))[0];
  return nearest === undefined ? "" : ` Did you mean \`${nearest}\`?`;
}
