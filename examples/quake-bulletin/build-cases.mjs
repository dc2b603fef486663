// Cuts the USGS feed in npm's vega-datasets into twelve-hour shifts: three to learn from, and six sealed.
//   node build-cases.mjs path/to/vega-datasets/data/earthquakes.json
import fs from "node:fs";
import path from "node:path";

const SHIFTS = {
  cases: ["2018-01-31-pm", "2018-02-01-pm", "2018-02-05-pm"],
  holdout: ["2018-02-02-am", "2018-02-02-pm", "2018-02-03-am", "2018-02-04-pm", "2018-02-06-am", "2018-02-06-pm"],
};

/** @param {number} time @returns {string} */
function shiftOf(time) {
  const date = new Date(time);
  return `${date.toISOString().slice(0, 10)}-${date.getUTCHours() < 12 ? "am" : "pm"}`;
}

const [feed] = process.argv.slice(2);
if (!feed) throw new Error("Give the path of data/earthquakes.json from the vega-datasets package.");
const { features } = JSON.parse(fs.readFileSync(feed, "utf8"));

for (const [folder, shifts] of Object.entries(SHIFTS)) {
  for (const shift of shifts) {
    const events = features.filter(({ properties }) => shiftOf(properties.time) === shift);
    const file = path.join(folder, shift, "events.geojson");
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${JSON.stringify({ type: "FeatureCollection", features: events })}\n`);
  }
}
