import { memoize } from "./memoize.ts";

/** A list of names, or a table of them. */
export interface Names {
  includes(name: string): boolean;
}

export interface Table<Entry> extends Names {
  get(name: string): Entry | undefined;
}

/**
 * A table whose keys list several programs, as in `"fly flyctl"`. The keys are searched and not taken apart, since the
 * hook makes every table on each start and asks each for a name or two.
 */
export function byName<Entry>(entries: Record<string, Entry>): Table<Entry> {
  let keys: string | undefined;
  const get = memoize((name) => {
    keys ??= `| ${Object.keys(entries).join(" | ")} |`;
    const at = name.includes(" ") || name === "|" ? -1 : keys.indexOf(` ${name} `);
    return at < 0 ? undefined : entries[keys.slice(keys.lastIndexOf("|", at) + 2, keys.indexOf("|", at) - 1)];
  });
  return { get, includes: (name) => get(name) !== undefined };
}

export const anyOf = (...lists: Names[]): Names => ({ includes: (name) => lists.some((list) => list.includes(name)) });

/** A table's entry for a word from outside, which may be `constructor` as well as anything else. */
export const entryOf = <Entry>(
  table: Record<string, Entry> | undefined,
  word: string | undefined,
): Entry | undefined => (table && word !== undefined && Object.hasOwn(table, word) ? table[word] : undefined);

/** Whether a parsed value is an object with keys, and not a list or null. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
