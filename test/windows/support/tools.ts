import fs from "node:fs";
import path from "node:path";

/** Where `install.sh` puts PowerShell and Node for Windows. */
const TOOLS = path.resolve(import.meta.dirname, "../node_modules");

function tool(file) {
  const found = path.join(TOOLS, file);
  if (!fs.existsSync(found)) throw new Error(`${found} is missing. Run test/windows/install.sh first.`);
  return found;
}

export const windowsNode = () => tool("w64/node.exe");

/** Runs PowerShell in a scratch place. */
export const pwsh = (place, args, { env = {}, ...options } = {}) =>
  place.run(tool("pwsh/bin/pwsh"), ["-NoProfile", "-NonInteractive", ...args], {
    ...options,
    env: {
      DOTNET_ROOT: path.join(TOOLS, "pwsh/lib/dotnet"),
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
      ...env,
    },
  });
