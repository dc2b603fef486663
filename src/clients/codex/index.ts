import type { Client } from "../client.ts";
import { dialect } from "./dialect.ts";
import { codexHeadless } from "./headless.ts";
import { setup } from "./setup.ts";

export const codex: Client = {
  name: "codex",
  title: "Codex CLI",
  hookSettings: [".codex/hooks.json", ".codex/config.toml", "~/.codex/hooks.json", "~/.codex/config.toml"],
  dialect,
  setup,
  headless: codexHeadless,
  skillsFolder: ".agents/skills",
  sessionVariable: "CODEX_THREAD_ID",
};
