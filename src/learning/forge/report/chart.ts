import { type Markup, markup } from "../../../lib/markup.ts";
import { type Chart, highestIn } from "./document.ts";

const WIDTH = 440;
const HEIGHT = 230;
const PLOT = { left: 44, right: WIDTH - 8, top: 26, bottom: HEIGHT - 28 };
const INSET = 22;

/** A line chart. The first series is filled, and carries its values. */
export function drawChart({ title, labels, series, percent }: Chart): Markup {
  const highest = highestIn(series);
  const step = percent ? 25 : Math.ceil(highest / 4);
  const top = percent ? 100 : Math.ceil(highest / step) * step;
  const unit = percent ? "%" : "";
  const span = PLOT.right - PLOT.left - 2 * INSET;
  const x = (index: number): number =>
    Math.round(PLOT.left + INSET + span * (labels.length > 1 ? index / (labels.length - 1) : 0.5));
  const y = (value: number): number => Math.round(PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / top);

  const grid = Array.from({ length: top / step + 1 }, (_, index) => index * step).map(
    (value) => markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(value)}" y2="${y(value)}"/>
<text x="${PLOT.left - 8}" y="${y(value) + 4}" text-anchor="end">${value}${unit}</text>`,
  );
  const axis = labels.map(
    (label, index) => markup`<text x="${x(index)}" y="${HEIGHT - 8}" text-anchor="middle">${label}</text>`,
  );
  const lines = series.map(({ name, values }, order) => {
    const points = values.flatMap((value, index) => (value === undefined ? [] : { x: x(index), y: y(value), value }));
    const path = points.map((point) => `${point.x},${point.y}`).join(" ");
    const area = `${points[0]?.x},${PLOT.bottom} ${path} ${points.at(-1)?.x},${PLOT.bottom}`;
    // In a dip, a value above its point would lie across the line.
    const lift = (index: number, at: number): number =>
      at < PLOT.bottom - 24 && [index - 1, index + 1].every((beside) => (points[beside]?.y ?? at) < at) ? 19 : -10;
    const marks = points.map(
      (
        point,
        index,
      ) => markup`<circle cx="${point.x}" cy="${point.y}" r="4"><title>${name}: ${point.value}${unit}</title></circle>
${order === 0 && markup`<text x="${point.x}" y="${point.y + lift(index, point.y)}" text-anchor="middle">${point.value}${unit}</text>`}`,
    );
    const fill = order === 0 && points.length > 1 && markup`<polygon points="${area}"/>`;
    return markup`<g class="series s${order}">${fill}<polyline points="${path}"/>${marks}</g>`;
  });
  const spoken = series
    .map(({ name, values }) => `${name}: ${values.map((value) => value ?? "–").join(", ")}`)
    .join("; ");
  const legend = series.map(({ name }, order) => markup`<span class="key s${order}">${name}</span>`);
  return markup`<figure><figcaption><b>${title}</b>${legend}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${spoken}">${grid}${axis}${lines.reverse()}</svg></figure>`;
}
