import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const NAME = "cc-safety-net";
const VERSION = "2.4.5";
export const PEER = `${NAME} ${VERSION}`;

/** The peer's `dist` folder. It is installed on first use, into a folder that git ignores. */
export function installPeer(): string {
  const folder = path.resolve(import.meta.dirname, "../.peer", VERSION);
  const dist = path.join(folder, "node_modules", NAME, "dist");
  if (!fs.existsSync(path.join(dist, "api.js"))) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, ".gitignore"), "*\n");
    const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, `${NAME}@${VERSION}`], { cwd: folder, stdio: "pipe" });
  }
  return dist;
}
