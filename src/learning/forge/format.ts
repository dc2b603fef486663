export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;

/** A Markdown list. An item's later lines are indented, so that they stay in it. */
export const bullets = (items: string[]): string =>
  items.map((item) => `- ${item.replace(/\n(?=.)/g, "\n  ")}`).join("\n");

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
