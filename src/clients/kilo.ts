import { defineOpencodeFork } from "./opencode/fork.ts";
import { systemShellTool, unlessGitBash } from "./protocol/tools.ts";

const bash = systemShellTool(unlessGitBash("powershell"), "workdir");

export const kilo = defineOpencodeFork({
  name: "kilo",
  title: "Kilo",
  programs: ["kilo", "kilocode"],
  signs: [".kilo", ".kilocode", "kilo.json", "kilo.jsonc"],
  shellTools: {
    // Its other actions list, read and stop what it started.
    background_process: (input, make) =>
      input.has("command") || input.text("action") === "start" ? bash(input, make) : [],
  },
  ownTools: /^(?:kilo_|board_(?:post|read)$|(?:schedule|cancel)_wakeup$|agent_manager|(?:semantic|codebase)_search$)/,
});
