import type { Client } from "../client.ts";
import { dialect } from "./dialect.ts";
import { setup } from "./setup.ts";

export const gemini: Client = {
  name: "gemini",
  title: "Gemini CLI",
  hookSettings: [".gemini/settings.json", "~/.gemini/settings.json"],
  dialect,
  setup,
  skillsFolder: ".gemini/skills",
};
