// Builds dist/ for `npm ci`, `npm pack` and an install from a git URL. It is plain JavaScript, as it may have to fetch tsx.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

// Standard output belongs to npm, whose callers read the name of a tarball there.
const run = (command) => execSync(command, { cwd: root, stdio: ["ignore", 2, 2] });

/**
 * `npm install -g git+…` prepares its temporary clone by installing it globally, as a link. It then unpacks the
 * package through that link and deletes the clone, which leaves nothing. An empty folder in the link's place fixes it.
 */
function unlinkFromGlobalFolder() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !path.basename(root).startsWith("git-clone")) return;
  const installed = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "rulesmith");
  if (!fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (fs.realpathSync(installed) !== fs.realpathSync(root)) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

// A global install skips the development dependencies, which are all that there are.
if (!fs.existsSync(path.join(root, "node_modules", "rolldown"))) {
  run("npm ci --global=false --location=project --include=dev --ignore-scripts --dry-run=false --no-audit --no-fund");
}
run("npm run --silent --global=false --location=project build");
unlinkFromGlobalFolder();
