// This module costs the hook milliseconds to load, and most calls start no process.
export { execFileSync, spawnSync } from "node:child_process";
