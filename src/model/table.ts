/** Spreads a table whose keys list several programs, as in `"fly flyctl"`, into one entry for each. */
export function byName<Entry>(table: Record<string, Entry>): Record<string, Entry> {
  const entries: Record<string, Entry> = Object.create(null);
  for (const names in table) for (const name of names.split(" ")) entries[name] = table[names] as Entry;
  return entries;
}

/** A table's entry for a word from outside, which may be `constructor` as well as anything else. */
export const entryOf = <Entry>(
  table: Record<string, Entry> | undefined,
  word: string | undefined,
): Entry | undefined => (table && word !== undefined && Object.hasOwn(table, word) ? table[word] : undefined);

/** Whether a parsed value is an object with keys, and not a list or null. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
