import type { Agent } from "../agent.ts";
import { dialect } from "./dialect.ts";
import { setup } from "./setup.ts";

export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  hookSettings: [".gemini/settings.json", "~/.gemini/settings.json"],
  dialect,
  setup,
  skillsFolder: ".gemini/skills",
};
