import type { Client } from "../../clients/client.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Project } from "../../core/project.ts";
import { deniedCall, nodeVersion, type ProbeResult, passedCall, tryCall } from "../install/probe.ts";
import type { Diagnosis } from "./diagnosis.ts";

export interface Proof {
  trials: ProbeResult[];
  findings: Diagnosis[];
}

const OLDEST_NODE = 20;

function checkNode(target: InstallTarget, client: Client): Diagnosis[] {
  const version = nodeVersion(target, client);
  if (version !== undefined && version >= OLDEST_NODE) return [];
  const cause = version === undefined ? "Node is missing from" : `Node ${version} is too old, and comes first on`;
  const fix = `Put Node ${OLDEST_NODE} or later on the PATH that ${client.title} starts with, and on any PATH in its settings.`;
  return [{ id: "node-missing", problem: `${cause} the hook's PATH.`, fix }];
}

/** Puts a call that must be denied, and one that must pass, to the installed hook. */
export function prove(target: InstallTarget, client: Client, project: Project): Proof {
  const node = checkNode(target, client);
  if (node.length > 0) return { trials: [], findings: node };
  const [wrong, harmless] = [deniedCall(project), passedCall(project)];
  const trials = [wrong, harmless].flatMap((command) => (command ? [tryCall(target, client, command)] : []));
  const findings = trials
    .filter(({ command, refused, status }) => (command === wrong ? !refused : refused || status !== 0))
    .map(({ command, status, reason }) => {
      const said = reason.split("\n").slice(0, 6).join("\n");
      const outcome = command === wrong ? "let through" : "stopped or failed on";
      return {
        id: "hook-fails",
        problem: `${client.title}'s hook ${outcome} \`${command}\` (exit ${status})${said ? `:\n${said}` : "."}`,
        fix: "Fix what it names, or run `rulesmith init` again.",
      };
    });
  return { trials, findings };
}
