import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { ClientSettings, ConfigFile, Folders, InstallTarget } from "../../core/client-settings.ts";
import { defineRule, type Rule } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { runsGuard } from "../../workspace/runtime.ts";

/** The part of a call that starts the client without Guard's hooks, if any. */
function skippedBy({ args, env, cwd }: Call, client: ClientSettings, workspace: Workspace): string | undefined {
  const command = { args, env, readText: (file: string) => workspace.readText(path.resolve(cwd, file)) };
  const hookFiles = (scope: InstallTarget["scope"], folders: Folders = workspace): ConfigFile[] =>
    client.files(folders).filter((file) => file.scope === scope && runsGuard(workspace.readText(file.path)));
  const inProject = client.skipsHooks(command, "project");
  // Leaving out the person's own settings matters only where Guard is installed in those alone.
  if (inProject || hookFiles("project").length > 0 || hookFiles("user").length === 0) return inProject;
  const moves = (name: string): boolean => {
    const home = name === "HOME" ? (env.HOME ?? "") : workspace.home;
    return hookFiles("user", { root: workspace.root, home, env: { ...workspace.env, [name]: env[name] } }).length === 0;
  };
  return client.skipsHooks(command, "user") ?? Object.keys(env).find(moves);
}

export const unguardedAgent = (clients: ClientSettings[]): Rule =>
  defineRule({
    id: "self/unguarded-agent",
    summary: "An agent that is started with hooks off is not guarded.",
    instead: "Start it with its hooks on.",
    programs: clients.flatMap(({ programs }) => programs),
    examples: {
      asks: [
        `claude -p --settings '{"disableAllHooks": true}' 'push it'`,
        "claude --bare -p 'push it'",
        "codex exec --disable hooks 'push it'",
        "gemini --skip-trust -p 'push it'",
        "claude plugin disable rulesmith",
      ],
      passes: ["claude -p 'review this diff'", "claude --version"],
    },
    check(call, { workspace }) {
      const client = clients.find(({ programs }) => programs.includes(call.program));
      const cause = client && skippedBy(call, client, workspace);
      return cause
        ? { verdict: "ask", reason: `with \`${cause}\`, \`${call.program}\` runs without Guard's hooks` }
        : "pass";
    },
  });
