export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** At most `most` characters, with a mark where it was cut. */
export const clip = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** The start and the end of a long text, since a program may explain itself at either. */
export const clipMiddle = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most / 2)} … ${text.slice(-most / 2)}`;

export const unique = <Item>(items: Item[]): Item[] => [...new Set(items)];

export const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

/** The first item with each id. */
export const uniqueById = <Item extends { id: string }>(items: Item[]): Item[] => {
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
};

export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
