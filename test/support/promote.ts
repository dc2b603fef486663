import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "./scratch.ts";

export const USE_PNPM = {
  id: "use-pnpm",
  message: "This project uses pnpm. Run `pnpm add`.",
  command: { program: "npm", subcommand: ["install", "i"] },
  examples: { stops: ["npm i lodash"], passes: ["pnpm add lodash"] },
};

const AGENT = `
const fs = require("node:fs");
const replies = require("./replies.json");
const step = JSON.parse(fs.readFileSync(process.env.RULESMITH_STEP, "utf8"));
fs.appendFileSync(__dirname + "/steps.jsonl", JSON.stringify(step) + "\\n");
const count = fs.readFileSync(__dirname + "/steps.jsonl", "utf8").trim().split("\\n").length;
const reply = replies[Math.min(count, replies.length) - 1];
console.log(typeof reply === "string" ? reply : JSON.stringify({ answers: reply }));
`;

/** Runs `promote --json` with an agent that gives these replies in turn, and then the last again. */
export function promoteWith(place, replies, args = ["--yes"]) {
  const folder = fs.mkdtempSync(path.join(place.root, "agent-"));
  writeFiles(folder, { "agent.cjs": AGENT, "replies.json": replies, "steps.jsonl": "" });
  const run = place.rulesmith(["promote", "--json", "--agent-command", `node ${folder}/agent.cjs`, ...args]);
  const steps = place.read(path.join(folder, "steps.jsonl")).split("\n").filter(Boolean);
  return {
    ...run,
    result: run.stdout ? JSON.parse(run.stdout) : undefined,
    steps: steps.map((line) => JSON.parse(line)),
  };
}
