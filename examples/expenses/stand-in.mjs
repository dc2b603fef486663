// Stands in for a model, so that the guide to Forge can be followed for free. Its answers are fixed: it learns nothing.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const SCRIPT = "scripts/summarize.mjs";
const CHECK = "totals-by-category";
const read = (file) => fs.readFileSync(file, "utf8");

const replies = {
  criteria: () => ({ checks: [{ id: CHECK, text: "One total for each category, largest first, then a TOTAL line." }] }),
  execute({ files }) {
    if (files.includes(SCRIPT)) execFileSync(process.execPath, [`skill/${SCRIPT}`]);
    else fs.writeFileSync("summary.txt", "The month had five expenses, mostly food and travel.\n");
    return { result: "Wrote summary.txt.", blockers: [] };
  },
  // Forge passes an exact match by itself, so only a run that differs is sent to the judge.
  judge: () => ({ checks: [{ id: CHECK, ok: false, why: "The totals are missing or wrong." }], rules: [] }),
  revise: () => ({
    summary: "Work out the totals with a script.",
    assumptions: ["Should a refund lower its category's total?"],
    edits: [
      { op: "file", path: SCRIPT, text: read(new URL("summarize.mjs", import.meta.url)), blocker: CHECK },
      { op: "add", text: `Run \`node skill/${SCRIPT}\` to write summary.txt.`, blocker: CHECK },
    ],
  }),
};

const step = JSON.parse(read(process.env.RULESMITH_STEP));
console.log(JSON.stringify(replies[step.role](step)));
