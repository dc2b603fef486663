import path from "node:path";
import type { Call } from "./model.ts";

const MODULES = path.resolve(import.meta.dirname, "../node_modules");
const PLATFORM = `${process.platform}-${process.arch}`;

/** How to run one real client against a scripted model, and how its model spells each kind of call. */
export interface Client {
  /** npm may skip install scripts, so this is the platform's binary wherever the package's own command needs one. */
  executable: string;
  env(url: string): Record<string, string>;
  /** Its settings, relative to the scratch home. */
  files?(url: string): Record<string, string | object>;
  headless(prompt: string): string[];
  /** What a person would grant: the folder's trust, the hooks' review and the tools. */
  grants: string[];
  shell(command: string): Call;
  read(file: string): Call;
  write(file: string, content: string): Call;
  edit(file: string, from: string, to: string): Call;
}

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
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  read: (path) => ({ name: "view", input: { path } }),
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
};

const opencode: Client = {
  executable: `${MODULES}/opencode-${PLATFORM}/bin/opencode`,
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    npm_config_offline: "true",
  }),
  files: (url) => ({
    ".config/opencode/opencode.json": {
      model: "scripted/model",
      share: "disabled",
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
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  read: (filePath) => ({ name: "read", input: { filePath } }),
  write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
};

export const CLIENTS = { claude, codex, gemini, copilot, opencode };
export type ClientName = keyof typeof CLIENTS;
