import path from "node:path";
import { expect, test } from "vitest";
import { parsePowerShell } from "../../src/analysis/powershell/parse-statements.ts";
import { scratch } from "../support/scratch.ts";
import { windowsCases } from "../support/windows-cases.ts";
import { pwsh } from "./support/tools.ts";

const commandsIn = (node) =>
  node && typeof node === "object"
    ? [...(node.type === "command" ? [node.source] : []), ...Object.values(node).flatMap(commandsIn)]
    : [];

test("the reader finds the commands that PowerShell's own parser finds", () => {
  const scripts = windowsCases("powershell").map(({ command }) => command);
  const place = scratch({ "scripts.json": JSON.stringify(scripts) });
  const { stdout } = pwsh(place, ["-File", path.join(import.meta.dirname, "support/commands-in.ps1"), "scripts.json"]);
  const summary = (script, parses, commands) => ({ script, commands: parses ? commands.sort() : "does not parse" });
  const theirs = stdout
    .trim()
    .split("\n")
    .map((line, index) => {
      const { parses, commands } = JSON.parse(line);
      return summary(scripts[index], parses, commands);
    });
  const ours = scripts.map((text) => {
    const { script, unparsed } = parsePowerShell(text);
    return summary(text, unparsed === undefined, commandsIn(script));
  });
  expect(ours).toEqual(theirs);
});
