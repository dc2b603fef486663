import type { Dialect } from "./dialect.ts";

/** All that rulesmith knows of one client. Each has a folder of its own, and one line in `index.ts`. */
export interface Agent {
  name: string;
  title: string;
  /** The files that can hold or switch off its hooks, relative to the project or starting with `~/`. */
  hookSettings: string[];
  dialect: Dialect;
}
