import type { Client } from "../../clients/client.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Policy, UserRule } from "../../core/policy.ts";
import { firstFew } from "../../lib/text.ts";
import type { Diagnosis } from "./diagnosis.ts";

const MAX_SHOWN = 3;

/** The rules that the installed clients cannot enforce, or only with the agent's help. */
export function checkGates(policy: Policy, clients: Client[], scopes: InstallTarget["scope"][]): Diagnosis[] {
  const note = (id: string, concerns: (rule: UserRule) => unknown, problem: string, fix: string): Diagnosis[] => {
    const ids = policy.rules.filter(concerns).map((rule) => rule.id);
    return ids.length > 0 ? [{ id, problem: `${problem} (${firstFew(ids, MAX_SHOWN)}).`, fix, minor: true }] : [];
  };
  const ofClient = ({ title, hasNoStop, hidesExitStatus }: Client): Diagnosis[] => [
    ...note(
      "no-exit-status",
      ({ unless }) => hidesExitStatus && unless?.passed,
      `${title} does not say whether a command passed, which \`unless.passed\` needs`,
      "The agent is told to run it through `rulesmith run`. `unless.run` needs no such step.",
    ),
    ...note(
      "no-stop-hook",
      ({ stop }) => hasNoStop && stop,
      `${title} cannot be sent back at the end of a turn, so \`stop\` rules do nothing there`,
      "Put the same `unless` on `git commit` too.",
    ),
  ];
  return [
    ...clients.flatMap(ofClient),
    ...note(
      "gates-not-run",
      ({ trust, unless, edit }) =>
        scopes.length > 0 && !scopes.includes("project") && trust === "project" && (unless?.run ?? edit?.run),
      "Only a project's own install runs the commands in its policy",
      "If you trust this project, run `rulesmith init` in it.",
    ),
  ];
}
