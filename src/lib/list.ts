export const unique = <Item>(items: Iterable<Item> = []): Item[] => [...new Set(items)];

export const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

/** The first item with each id. */
export const uniqueById = <Item extends { id: string }>(items: Item[]): Item[] => {
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
};
