import fs from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { stopsIn, sumUp } from "../features/report/activity.ts";
import { REPORT_MARK, reportPage } from "../features/report/page.ts";
import { readSource } from "../features/report/sources.ts";
import { UserError } from "../lib/errors.ts";
import { readStart } from "../lib/read.ts";
import { counted } from "../lib/text.ts";
import { writeFileAtomic } from "../lib/write.ts";
import { examples, type JsonOption, report } from "./output.ts";

function writeReport(logs: string[], options: JsonOption & { out: string }): void {
  const file = path.resolve(options.out);
  if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${options.out} is a folder. Give --out a file, such as report.html.`, 2);
  const start = readStart(file, 1000);
  if (start !== "" && !start.includes(REPORT_MARK)) {
    throw new UserError(`${options.out} exists and is not a report, so it was left alone. Choose another --out.`, 2);
  }
  const sources = (logs.length > 0 ? logs : ["."]).map(readSource);
  const activity = sumUp(sources);
  // A folder of projects, or of exports, reads as one project with no log.
  const empty = logs.filter((_, index) => sources[index]?.entries.length === 0 && sources[index].unlisted === 0);
  writeFileAtomic(file, reportPage(activity));
  const [projects, { calls }, stops] = [activity.byProject.size, activity.total, stopsIn(activity.total)];
  report(options, { file, projects, calls, stops }, () =>
    [
      `Wrote ${options.out}: ${counted(calls, "call")} and ${counted(stops, "stop")} in ${counted(projects, "project")}.`,
      ...(empty.length > 0
        ? [`Nothing is logged in ${empty.join(", ")}. For a folder of projects or of exports, name each: FOLDER/*`]
        : []),
    ].join("\n"),
  );
}

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .summary("Write a page of what Guard did")
    .description("Write one HTML page of what Guard did, in one project or many")
    .argument("[log...]", "projects' folders, or files made by `rulesmith log --all --json` (default: this project)")
    .option("--out <file>", "the page to write", "rulesmith-report.html")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith report", "rulesmith report ~/code/* ci-log.json --out week.html"))
    .action(writeReport);
}
