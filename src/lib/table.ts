import { memoize } from "./memoize.ts";

/** A list of names, or a table of them. */
export interface Names {
  includes(name: string): boolean;
}

export interface Table<Entry> extends Names {
  get(name: string): Entry | undefined;
}

/** A table whose keys may list several programs. */
export function byName<Entry>(entries: Record<string, Entry>): Table<Entry> {
  // A hook call asks each table about a name or two, and most have neither, so no index is built.
  let allNames: string | undefined;
  const get = memoize((name) => {
    allNames ??= ` ${Object.keys(entries).join(" ")} `;
    if (!allNames.includes(` ${name} `)) return undefined;
    return entryOf(
      entries,
      Object.keys(entries).findLast((names) => names.split(" ").includes(name)),
    );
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

/** What lies under these keys in a parsed value, each inside the one before. */
export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
