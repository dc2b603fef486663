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

/** A sentence that suggests the nearest of `names`. */
export function suggest(name: string, names: string[]): string {
  const typed = name.toLowerCase();
  const far = (each: string) => Math.min(distance(typed, each), distance(typed, each.replace(/.*\//, "")) + 0.5);
  const nearest = names.toSorted((a, b) => far(a) - far(b))[0];
  return nearest === undefined ? "" : ` Did you mean \`${nearest}\`?`;
}
