import path from "node:path";
import type { Action } from "../../core/action.ts";
import {
  type AgentFault,
  endedWith,
  guardCommand,
  type Headless,
  streamEvents,
  type Turn,
} from "../protocol/headless.ts";
import { parseToml } from "../protocol/parsers.lazy.ts";
import type { ProcessResult } from "../protocol/setup.ts";
import { codexUserDir } from "./index.ts";

interface Item {
  type?: string;
  text?: string;
  command?: string;
  changes?: { path: string; kind: string }[];
}

interface StreamEvent {
  type?: string;
  item?: Item;
  error?: { message?: string };
}

const NETWORK = "sandbox_workspace_write.network_access=true";
const LASTING = /\b40[0-4]\b|unauthorized|not logged in|api key|environment variable|usage limit|quota/i;

export const codexHeadless: Headless = {
  program: "codex",
  install: "npm install -g @openai/codex",
  login: "codex login",
  loginArgs: ["login", "status"],
  // A key in the environment or a provider of the person's own needs no login.
  isLoggedIn: ({ status }, { env, home, readText }) =>
    status === 0 ||
    Boolean(env.CODEX_API_KEY) ||
    Boolean(parseToml(readText(path.join(codexUserDir({ home, env }), "config.toml")) ?? "")?.model_provider),
  reportsCost: false,
  grantsByName: false,

  launch({ access, rulesmith }) {
    const command = JSON.stringify(guardCommand(rulesmith, "PreToolUse --agent codex"));
    const settings = [
      `hooks.PreToolUse=[{hooks=[{type="command",command=${command},timeout=60}]}]`,
      `web_search="${access === "read" ? "disabled" : "live"}"`,
      NETWORK,
    ];
    return {
      args: [
        ...["exec", "--json", "--ephemeral", "--skip-git-repo-check"],
        ...["--sandbox", access === "work" ? "workspace-write" : "read-only"],
        // Codex skips a hook that nobody has reviewed, Guard's included. This lasts for one run and saves no trust.
        "--dangerously-bypass-hook-trust",
        ...settings.flatMap((setting) => ["-c", setting]),
        "-",
      ],
    };
  },

  skillCommand: (name) => `codex exec --sandbox workspace-write -c ${NETWORK} 'Use $${name}'`,

  read(answer, cwd): Turn {
    const events = streamEvents<StreamEvent>(answer.stdout);
    // An item of type `error` is only a warning.
    const items = events.flatMap(({ type, item }) => (type === "item.completed" && item ? [item] : []));
    return {
      text: items.findLast((item) => item.type === "agent_message")?.text ?? "",
      fault: faultOf(answer, events),
      actions: items.flatMap((item) => actionsOf(item, cwd)),
    };
  },
};

function faultOf(answer: ProcessResult, events: StreamEvent[]): AgentFault | undefined {
  const end = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  if (answer.status === 0 && end?.type === "turn.completed") return undefined;
  const message = end?.error?.message ?? endedWith(answer);
  return { kind: LASTING.test(message) ? "lasting" : "transient", message };
}

function actionsOf({ type, command, changes = [] }: Item, cwd: string): Action[] {
  if (type === "command_execution" && command) return [{ kind: "run", shell: "bash", command, cwd }];
  // The stream names the files of a patch, but not their text.
  return changes.map((change) => ({
    kind: "change",
    path: path.resolve(cwd, change.path),
    edit: { kind: change.kind === "delete" ? "delete" : "done" },
  }));
}
