import path from "node:path";
import type { Call } from "./model.ts";

const MODULES = path.resolve(import.meta.dirname, "../node_modules");
const PLATFORM = `${process.platform}-${process.arch}`;

interface McpServer {
  command: string;
  args: string[];
}

/** How to run one real client against a scripted model, and how its model spells each kind of call. */
export interface Client {
  /** npm may skip install scripts, so this is the platform's binary wherever the package's own command needs one. */
  executable: string;
  /** It is a script for a newer Node than the one that rulesmith is tested on. */
  needsNewerNode?: boolean;
  env(url: string): Record<string, string>;
  /** Its settings, relative to the scratch home. */
  files?(url: string): Record<string, string | object>;
  headless(prompt: string): string[];
  /** What a person would grant: the folder's trust, the hooks' review and the tools. */
  grants: string[];
  /** The call with which its model must end a run. */
  finish?: Call;
  /** How it is given the server `db`, by files in the scratch home or by arguments, and its name for `run_query`. */
  mcp: {
    tool: Omit<Call, "input">;
    files?(server: McpServer): Record<string, object>;
    args?(server: McpServer): string[];
  };
  shell(command: string): Call;
  read(file: string): Call;
  write(file: string, content: string): Call;
  edit(file: string, from: string, to: string): Call;
}

const mcpIn = (file: string, name: string, more = {}): Client["mcp"] => ({
  tool: { name },
  files: (server) => ({ [file]: { mcpServers: { db: { ...server, ...more } } } }),
});

const claude: Client = {
  executable: `${MODULES}/@anthropic-ai/claude-code-${PLATFORM}/claude`,
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  }),
  headless: (prompt) => ["-p", prompt, "--output-format", "stream-json", "--verbose", "--include-hook-events"],
  // Bypass mode refuses to start as root.
  grants: ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,Read,Edit,Write,NotebookEdit,Grep,Agent,Skill"],
  mcp: {
    tool: { name: "mcp__db__run_query" },
    args: (db) => ["--mcp-config", JSON.stringify({ mcpServers: { db } }), "--allowedTools", "mcp__db"],
  },
  shell: (command) => ({ name: "Bash", input: { command } }),
  read: (file_path) => ({ name: "Read", input: { file_path } }),
  write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } }),
};

const marked = (mark: string, text: string): string => text.replace(/\n$/, "").replace(/^/gm, mark);

/** The sections of a patch, for the clients that edit through one. */
export const patch = {
  of: (...sections: string[]): string => `*** Begin Patch\n${sections.join("\n")}\n*** End Patch\n`,
  add: (file: string, content: string): string => `*** Add File: ${file}\n${marked("+", content)}`,
  update: (file: string, from: string, to: string): string =>
    `*** Update File: ${file}\n@@\n${marked("-", from)}\n${marked("+", to)}`,
};

const codex: Client = {
  executable: `${MODULES}/.bin/codex`,
  env: () => ({ SCRIPTED_KEY: "dummy" }),
  files: (url) => ({
    ".codex/config.toml": [
      'model = "gpt-5.5"',
      'model_provider = "scripted"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "features.plugins = false",
      "[model_providers.scripted]",
      'name = "scripted"',
      `base_url = "${url}/v1"`,
      'env_key = "SCRIPTED_KEY"',
      'wire_api = "responses"',
      "request_max_retries = 0",
      "stream_max_retries = 0\n",
    ].join("\n"),
  }),
  headless: (prompt) => ["exec", "--json", prompt],
  // Its sandbox cannot start in most containers.
  grants: ["--trust", "--dangerously-bypass-hook-trust", "-s", "danger-full-access"],
  mcp: {
    tool: { namespace: "mcp__db", name: "run_query" },
    args: ({ command, args }) => [
      "-c",
      `mcp_servers.db={command=${JSON.stringify(command)},args=${JSON.stringify(args)},required=true,default_tools_approval_mode="approve"}`,
    ],
  },
  shell: (cmd) => ({ name: "exec_command", input: { cmd, login: false } }),
  read: (file) => codex.shell(`cat '${file}'`),
  write: (file, content) => ({ name: "apply_patch", input: patch.of(patch.add(file, content)) }),
  edit: (file, from, to) => ({ name: "apply_patch", input: patch.of(patch.update(file, from, to)) }),
};

const gemini: Client = {
  executable: `${MODULES}/.bin/gemini`,
  // `--skip-trust` would run it without the project's hooks.
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" }),
  files: () => ({
    ".gemini/settings.json": {
      model: { name: "gemini-2.5-pro" },
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
    },
  }),
  headless: (prompt) => ["-p", prompt, "-o", "stream-json"],
  grants: ["--approval-mode", "yolo"],
  mcp: mcpIn(".gemini/settings.json", "mcp_db_run_query"),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  read: (file_path) => ({ name: "read_file", input: { file_path } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    name: "replace",
    input: { file_path, old_string, new_string, instruction: "Edit" },
  }),
};

const copilot: Client = {
  executable: `${MODULES}/@github/copilot-${PLATFORM}/copilot`,
  env: (url) => ({
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: "dummy",
    COPILOT_MODEL: "gpt-4.1",
  }),
  headless: (prompt) => ["-p", prompt, "--output-format", "json"],
  grants: ["--allow-all-tools", "--trust-folder"],
  mcp: mcpIn(".copilot/mcp-config.json", "db-run_query", { type: "local", tools: ["*"] }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  read: (path) => ({ name: "view", input: { path } }),
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
};

/** opencode, or a fork that differs in its name alone. */
const opencodeFork = (name: string, executable: string, env = {}): Client => ({
  executable,
  env: () => ({
    ...Object.fromEntries(
      ["AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH"].map((feature) => [
        `${name.toUpperCase()}_DISABLE_${feature}`,
        "1",
      ]),
    ),
    npm_config_offline: "true",
    ...env,
  }),
  files: (url) => ({
    [`.config/${name}/${name}.json`]: {
      model: "scripted/model",
      share: "disabled",
      permission: { bash: "allow", "db_*": "allow" },
      provider: {
        scripted: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${url}/v1`, apiKey: "dummy" },
          models: { model: { tool_call: true }, "gpt-5.5": { tool_call: true } },
        },
      },
    },
  }),
  headless: (prompt) => ["run", prompt, "--format", "json"],
  grants: [],
  mcp: {
    tool: { name: "db_run_query" },
    files: ({ command, args }) => ({
      [`.config/${name}/${name}.json`]: { mcp: { db: { type: "local", command: [command, ...args] } } },
    }),
  },
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  read: (filePath) => ({ name: "read", input: { filePath } }),
  write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
});

const opencode = opencodeFork("opencode", `${MODULES}/opencode-${PLATFORM}/bin/opencode`);

const kilo = opencodeFork("kilo", `${MODULES}/@kilocode/cli-${PLATFORM}/bin/kilo`, {
  KILO_TELEMETRY_LEVEL: "off",
  KILO_DISABLE_SESSION_INGEST: "1",
  KILO_DISABLE_PRESENCE: "1",
  KILO_DISABLE_CODEBASE_INDEXING: "1",
  KILO_NO_DAEMON: "1",
});

const qwen: Client = {
  ...gemini,
  executable: `${MODULES}/.bin/qwen`,
  needsNewerNode: true,
  env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "scripted" }),
  files: () => ({
    ".qwen/settings.json": {
      security: { auth: { selectedType: "openai" } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
      memory: { enableManagedAutoMemory: false },
    },
  }),
  mcp: mcpIn(".qwen/settings.json", "mcp__db__run_query"),
  edit: (file_path, old_string, new_string) => ({ name: "edit", input: { file_path, old_string, new_string } }),
};

const piProviders = (url: string) => ({
  providers: {
    scripted: {
      baseUrl: `${url}/v1`,
      apiKey: "dummy",
      api: "openai-completions",
      models: [{ id: "model", name: "model" }],
    },
  },
});

const pi: Client = {
  executable: `${MODULES}/.bin/pi`,
  needsNewerNode: true,
  env: () => ({ PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" }),
  files: (url) => ({ ".pi/agent/models.json": piProviders(url) }),
  headless: (prompt) => ["--model", "scripted/model", "--mode", "json", "-p", prompt],
  grants: ["--approve"],
  mcp: mcpIn(".pi/agent/mcp.json", "mcp__db__run_query", { exposure: "direct" }),
  shell: (command) => ({ name: "bash", input: { command } }),
  read: (path) => ({ name: "read", input: { path } }),
  write: (path, content) => ({ name: "write", input: { path, content } }),
  edit: (path, oldText, newText) => ({ name: "edit", input: { path, edits: [{ oldText, newText }] } }),
};

const cline: Client = {
  executable: `${MODULES}/@cline/cli-${PLATFORM}/bin/cline`,
  // Any other mode leaves a background server running.
  env: () => ({ CLINE_NO_AUTO_UPDATE: "1", CLINE_TELEMETRY_DISABLED: "1", CLINE_SESSION_BACKEND_MODE: "local" }),
  files: (url) => ({
    ".cline/data/settings/global-settings.json": { telemetryOptOut: true, autoUpdateEnabled: false },
    ".cline/data/settings/providers.json": {
      version: 1,
      lastUsedProvider: "openai-compatible",
      providers: {
        "openai-compatible": {
          settings: { provider: "openai-compatible", baseUrl: `${url}/v1`, apiKey: "dummy", model: "scripted" },
          updatedAt: new Date(0).toISOString(),
        },
      },
    },
  }),
  headless: (prompt) => ["--json", prompt],
  // By default it ends the run after three refused calls in a row.
  grants: ["--auto-approve", "true", "--retries", "20"],
  finish: { name: "submit_and_exit", input: { summary: "The work is done.", verified: true } },
  mcp: mcpIn(".cline/data/settings/cline_mcp_settings.json", "db__run_query"),
  shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
  read: (path) => ({ name: "read_files", input: { files: [{ path }] } }),
  write: (path, new_text) => ({ name: "editor", input: { path, new_text } }),
  edit: (path, old_text, new_text) => ({ name: "editor", input: { path, old_text, new_text } }),
};

const droid: Client = {
  executable: `${MODULES}/@factory/cli-${PLATFORM}/bin/droid`,
  env: () => ({ FACTORY_DROID_AUTO_UPDATE_ENABLED: "false", FACTORY_DISABLE_KEYRING: "1", OTEL_SDK_DISABLED: "true" }),
  files: (url) => ({
    ".factory/settings.json": {
      cloudSessionSync: false,
      sessionDefaultSettings: { model: "custom:scripted-0" },
      customModels: [
        { model: "scripted", baseUrl: `${url}/v1`, apiKey: "dummy", provider: "generic-chat-completion-api" },
      ],
    },
  }),
  headless: (prompt) => ["exec", "--model", "custom:scripted-0", "--output-format", "stream-json", prompt],
  grants: ["--auto", "high"],
  mcp: mcpIn(".factory/mcp.json", "db___run_query", { type: "stdio" }),
  shell: (command) => ({
    name: "Execute",
    input: { command, summary: "Run", riskLevel: "low", riskLevelReason: "Test" },
  }),
  read: (file_path) => ({ name: "Read", input: { file_path } }),
  write: (file_path, content) => ({ name: "Create", input: { file_path, content } }),
  edit: (file_path, old_str, new_str) => ({ name: "Edit", input: { file_path, old_str, new_str } }),
};

export const CLIENTS = { claude, codex, gemini, copilot, opencode, kilo, qwen, pi, cline, droid };
export type ClientName = keyof typeof CLIENTS;
