// Checks bulletin.md against input/events.geojson and the desk's house conventions, and prints TAP.
import fs from "node:fs";

const events = JSON.parse(fs.readFileSync("input/events.geojson", "utf8")).features.map(({ properties, geometry }) => ({
  ...properties,
  depth: geometry.coordinates[2],
  at: new Date(properties.time).toISOString(),
}));
const quakes = events.filter(({ type }) => type === "earthquake");
const notable = quakes.filter(({ mag }) => mag >= 4.5).sort((a, b) => b.mag - a.mag || a.time - b.time);

const written = fs.existsSync("bulletin.md");
const lines = (written ? fs.readFileSync("bulletin.md", "utf8") : "").trim().split(/\r?\n/);
const cellsOf = (line = "") =>
  line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim());
const [header, , ...rows] = lines.filter((line) => line.startsWith("|")).map(cellsOf);

/** Whether the table has one row for each notable earthquake, with `cell(event)` in the given column. */
const column = (index, cell) =>
  rows.length === notable.length && notable.every((event, row) => rows[row][index] === cell(event));

const shift = `${events[0].at.slice(0, 10)} ${events[0].at.slice(11, 13) < "12" ? "AM" : "PM"}`;
const checks = {
  written: [written, "there is no bulletin.md"],
  title: [
    lines[0] === `# Seismic bulletin ${shift} shift`,
    "the first line must be `# Seismic bulletin YYYY-MM-DD AM shift` or `… PM shift`, by the half of the UTC day",
  ],
  count: [
    lines.includes(`Earthquakes recorded: ${quakes.length}`),
    "one line must be exactly `Earthquakes recorded: N`, where N leaves out quarry blasts and explosions",
  ],
  table: [
    header?.join("|") === "Mag|Time|Region|Depth" && rows.length === notable.length,
    "there must be one table only, headed Mag, Time, Region, Depth, with a row for each earthquake of magnitude 4.5 or more",
  ],
  magnitudes: [
    column(0, ({ mag }) => `M${mag.toFixed(1)}`),
    "rows run from strongest to weakest, the earlier first on a tie, with magnitudes written like M5.0",
  ],
  times: [column(1, ({ at }) => `${at.slice(11, 16)}Z`), "times in the table are UTC, cut to the minute, like 07:05Z"],
  regions: [
    column(2, ({ place, tsunami }) => place.replace(/^\d+km [NESW]+ of /, "") + (tsunami ? " (T)" : "")),
    "a region is the feed's place without a leading distance and bearing, and ends in ` (T)` if the tsunami flag is set",
  ],
  depths: [
    column(3, ({ depth }) => `${Math.round(depth)} km`),
    "depths are rounded to whole kilometres, half up, like `12 km`",
  ],
  credit: [lines.at(-1) === "Source: U.S. Geological Survey", "the last line must be `Source: U.S. Geological Survey`"],
};

Object.entries(checks).forEach(([id, [ok, why]], index) => {
  console.log(ok ? `ok ${index + 1} - ${id}` : `not ok ${index + 1} - ${id} # ${why}`);
});
process.exitCode = Object.values(checks).every(([ok]) => ok) ? 0 : 1;
