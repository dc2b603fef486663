import { type Markup, markup } from "../../lib/markup.ts";
import { DAY_MS } from "../../lib/time.ts";
import type { Counts } from "./activity.ts";

const MAX_BARS = 60;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [480, 170, 46, 10, 22];

interface Bar {
  label: string;
  value: number;
}

/** One bar for each day from the first to the last, or for several days where there would be too many. */
function barsOf(byDay: Map<string, Counts>, count: (counts: Counts) => number): { bars: Bar[]; days: number } {
  const times = [...byDay.keys()].map(Date.parse).sort((a, b) => a - b);
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const days = Math.ceil(((last - first) / DAY_MS + 1) / MAX_BARS);
  const indexAt = (time: number): number => Math.floor((time - first) / DAY_MS / days);
  const bars = Array.from({ length: indexAt(last) + 1 }, (_, index) => ({
    label: new Date(first + index * days * DAY_MS).toISOString().slice(0, 10),
    value: 0,
  }));
  for (const [day, counts] of byDay) {
    const bar = bars[indexAt(Date.parse(day))];
    if (bar) bar.value += count(counts);
  }
  return { bars, days };
}

export function barChart(title: string, byDay: Map<string, Counts>, count: (counts: Counts) => number): Markup {
  const { bars, days } = barsOf(byDay, count);
  const highest = Math.max(1, ...bars.map(({ value }) => value));
  const [floor, step] = [HEIGHT - BOTTOM, (WIDTH - LEFT) / bars.length];
  const width = Math.min(step * 0.8, 40);
  const rects = bars.map(({ label, value }, index) => {
    const height = ((floor - TOP) * value) / highest;
    const x = LEFT + index * step + (step - width) / 2;
    return markup`<rect x="${x.toFixed(1)}" y="${(floor - height).toFixed(1)}" width="${width.toFixed(1)}" height="${height.toFixed(1)}" rx="2"><title>${label}: ${value}</title></rect>`;
  });
  const gridLine = (y: number, value: number): Markup =>
    markup`<line x1="${LEFT}" x2="${WIDTH}" y1="${y}" y2="${y}"/><text x="${LEFT - 6}" y="${y + 4}" text-anchor="end">${value.toLocaleString("en-US")}</text>`;
  const caption = `${title} ${days === 1 ? "a day" : `every ${days} days`}`;
  return markup`<figure><figcaption>${caption}</figcaption><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${caption}">${gridLine(TOP, highest)}${gridLine(floor, 0)}${rects}<text x="${LEFT}" y="${HEIGHT - 5}">${bars[0]?.label}</text>${bars.length > 1 && markup`<text x="${WIDTH}" y="${HEIGHT - 5}" text-anchor="end">${bars.at(-1)?.label}</text>`}</svg></figure>`;
}
