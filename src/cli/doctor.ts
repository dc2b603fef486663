import type { Command } from "commander";
import type { Workspace } from "../core/workspace.ts";
import { examine, fix, type InstallReport } from "../features/doctor/index.ts";
import { type ResidentState, residentState } from "../features/doctor/resident.ts";
import { UNGUARDED_CLIENT } from "../features/doctor/unguarded.ts";
import type { Change } from "../features/install/draft.ts";
import { isRunning } from "../features/install/runtime.ts";
import { installTarget } from "../features/install/target.ts";
import { UserError } from "../lib/errors.ts";
import { unique } from "../lib/list.ts";
import { counted } from "../lib/text.ts";
import type { Firing } from "../state/log/read.ts";
import { openWorkspace } from "../workspace/open.ts";
import { RUNTIME_ENTRY, runtimeDir } from "../workspace/runtime.ts";
import { changeLines, findingJson, findingText, stepLines, titleOf } from "./install-output.ts";
import { colors, examples, indented, type JsonOption, MARKS, paragraphs, report } from "./output.ts";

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

function residentLine({ enabled, pid }: ResidentState): string {
  if (!enabled) return "Resident process: off, so each call starts Node";
  return `Resident process: ${pid ? `running as process ${pid}` : "not running; the next call starts it"}`;
}

function installLines(
  { scope, version, agents, trials, resident }: InstallReport & { resident: ResidentState },
  fired: Firing[],
): string[] {
  const heading = `${scope === "user" ? "Your own install" : "This project's install"}${version ? `, rulesmith ${version}` : ""}`;
  const lines = agents.flatMap((name) => {
    const proven = trials
      .filter((trial) => trial.agent === name)
      .map(({ refused, command }) => `${refused ? "blocks" : "passes"} \`${command}\``);
    const times = fired.filter((firing) => firing.agent === name).map(({ event, time }) => `${event} ${ago(time)}`);
    return [
      `${titleOf(name)}: the hook ${proven.join(" and ") || "was not tried"}`,
      colors.dim(`  last fired: ${times.join(", ") || "never in this clone"}`),
    ];
  });
  return [colors.bold(heading), ...[...lines, residentLine(resident)].map(indented)];
}

/** Whoever runs the project's own copy may have no `rulesmith` to type. */
function toFix(count: number, workspace: Workspace): string[] {
  const isOwnCopy = isRunning(runtimeDir(installTarget("project", workspace)));
  return [
    `${counted(count, "problem")} to fix.`,
    ...(isOwnCopy ? [`If you have no \`rulesmith\` command, type \`node ${RUNTIME_ENTRY}\` in its place.`] : []),
  ];
}

function doctor(options: Options): void {
  const workspace = openWorkspace(process.cwd());
  let state = examine(process.cwd());
  let fixed: Change[] = [];
  if (options.fix && state.findings.some(({ fixable }) => fixable)) {
    try {
      fixed = fix(state, workspace);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      process.stderr.write(`rulesmith: --fix could not finish. ${error.message}\n`);
    }
    state = examine(process.cwd());
  }
  const { fired } = state;
  const installs = state.installs.map((install) => ({ ...install, resident: residentState(install.scope, workspace) }));
  const findings = state.findings.filter((finding) => !finding.minor);
  const notes = state.findings.filter((finding) => finding.minor);
  const steps = unique(installs.flatMap((install) => install.steps));
  const titles = unique(installs.flatMap(({ agents }) => agents.map(titleOf))).join(", ");
  const isOn = notes.some(({ id }) => id === UNGUARDED_CLIENT) ? `Guard covers only ${titles}` : "Guard is on";
  const sound = steps.length > 0 ? `The install is sound. ${isOn} once the steps above are done.` : `${isOn}.`;
  const data = {
    ok: findings.length === 0,
    findings: findings.map(findingJson),
    notes: notes.map(findingJson),
    fixed,
    fired,
  };
  report(options, { ...data, installs: installs.map(({ findings: _own, ...install }) => install) }, () =>
    paragraphs(
      fixed.length > 0 ? ["Fixed:", ...changeLines(fixed, installTarget("project", workspace))] : [],
      ...installs.map((install) => installLines(install, fired)),
      stepLines(steps),
      [...notes, ...findings].map(findingText),
      findings.length > 0 ? toFix(findings.length, workspace) : [`${MARKS.good} ${sound}`],
    ),
  );
  if (findings.length > 0) process.exitCode = findings.some(({ id }) => id === "policy-unreadable") ? 2 : 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("Test that Guard is on, and say how to fix it if not")
    .option("--fix", "fix the problems that running init again would fix")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith doctor", "rulesmith doctor --fix"))
    .action(doctor);
}
