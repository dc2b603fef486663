import type { Client } from "../client.ts";
import { dialect } from "./dialect.ts";
import { setup } from "./setup.ts";

export const copilot: Client = {
  name: "copilot",
  title: "Copilot CLI",
  hookSettings: [
    ".github/hooks/rulesmith.json",
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
    "~/.copilot/hooks/rulesmith.json",
    "~/.copilot/settings.json",
  ],
  dialect,
  setup,
  skillsFolder: ".github/skills",
  repeatsHooks: true,
};
