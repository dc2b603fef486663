import type { Command } from "commander";
import type { Firing } from "../guard/log/read.ts";
import { examine, fix, type InstallReport } from "../install/doctor/index.ts";
import type { Change } from "../install/draft.ts";
import { placeOf } from "../install/site.ts";
import { UserError } from "../model/errors.ts";
import { loadProject } from "../project/open.ts";
import { changeLines, findingText, indented, paragraphs, stepLines, titleOf } from "./install-output.ts";
import { colors, examples, type JsonOption, report } from "./output.ts";

interface Options extends JsonOption {
  fix?: boolean;
}

function ago(time: string): string {
  const seconds = Math.max(0, Date.now() - Date.parse(time)) / 1000;
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, size] = units.find(([, each]) => seconds >= each) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / size), unit);
}

function installLines({ scope, version, agents, trials }: InstallReport, fired: Firing[]): string[] {
  const heading = `${scope === "user" ? "Your own install" : "This project's install"}${version ? `, rulesmith ${version}` : ""}`;
  const lines = agents.flatMap((name) => {
    const tried = trials.filter((trial) => trial.agent === name);
    const times = fired.filter((firing) => firing.agent === name).map(({ event, time }) => `${event} ${ago(time)}`);
    return [
      `${titleOf(name)}: ${tried.length > 0 ? `the hook ${tried.map(({ refused, command }) => `${refused ? "blocks" : "passes"} \`${command}\``).join(" and ")}` : "the hook was not tried"}`,
      colors.dim(times.length > 0 ? `  last fired: ${times.join(", ")}` : "  last fired: never in this clone"),
    ];
  });
  return [colors.bold(heading), ...lines.map((line) => indented(line))];
}

async function doctor(options: Options): Promise<void> {
  const { repo } = await loadProject(process.cwd());
  let state = await examine(process.cwd());
  let fixed: Change[] = [];
  if (options.fix) {
    try {
      fixed = await fix(state, repo);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      process.stderr.write(`rulesmith: --fix could not finish. ${error.message}\n`);
    }
    state = await examine(process.cwd());
  }
  const { installs, fired } = state;
  const findings = state.findings.filter((finding) => !finding.minor);
  const notes = state.findings.filter((finding) => finding.minor);
  const steps = [...new Set(installs.flatMap((install) => install.steps))];
  const sound = steps.length > 0 ? "The install is sound. Guard is on once the steps above are done." : "Guard is on.";
  const data = { ok: findings.length === 0, findings, notes, fixed, fired };
  report(options, { ...data, installs: installs.map(({ findings: _own, ...install }) => install) }, () =>
    paragraphs(
      fixed.length > 0 ? ["Fixed:", ...changeLines(fixed, placeOf("project", repo))] : [],
      ...installs.map((install) => installLines(install, fired)),
      stepLines(steps),
      [...notes, ...findings].map(findingText),
      [findings.length > 0 ? `${findings.length} to mend.` : `${colors.green("✔")} ${sound}`],
    ),
  );
  if (findings.length > 0) process.exitCode = findings.some(({ id }) => id === "policy-unreadable") ? 2 : 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("Prove that Guard is on, or say why it is not.")
    .option("--fix", "apply the safe mends")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith doctor", "rulesmith doctor --fix"))
    .action(doctor);
}
