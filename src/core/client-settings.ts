import type { Env } from "./workspace.ts";

/** Where an install goes: into one project, or into a person's own settings. */
export interface InstallTarget {
  scope: "project" | "user";
  root: string;
  home: string;
  env: Env;
}
