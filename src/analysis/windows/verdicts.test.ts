import { describe, expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { windowsCases } from "../../../test/support/windows-cases.ts";
import { decide } from "../../engine/decide.ts";
import { openProject } from "../../features/project.ts";

const place = scratch({
  ".gitignore": ".env\n",
  ".env": "PORT=3000\nTOKEN=k7Qw2ZpLx9Vb4Nc8Rt6Y\nAPI_KEY=k7Qw2ZpLx9Vb4Nc8Rt6Y\n",
  ".env.example": "TOKEN=\n",
  ".rulesmith/policy.yaml": `version: 1
rules:
  - { id: no-chmod, message: No., command: { program: Set-Acl } }
  - { id: no-copies, message: No., command: { program: cp, args: "*.iso" } }
  - { id: old-files, message: No., path: { files: "locked/**", access: write } }
  - { id: no-moment, message: No., edit: { files: "**/*.ts", pattern: moment } }
`,
  "src/app.ts": "",
});
place.write({
  "wipe.ps1": "\ufeff# Clears a folder.\r\nparam([string]$Folder)\r\nRemove-Item $Folder `\r\n  -Recurse\r\n",
  "wipe.bat": '@echo off\r\nrd /s /q "%~1"\r\n',
});
const project = openProject(place.project, { env: place.env });
const rulesFor = (shell, command) =>
  decide({ kind: "run", shell, command, cwd: place.project }, project).findings.map(({ rule }) => rule);

describe.each(["powershell", "cmd", "bash"])("in %s", (shell) => {
  test.each(windowsCases(shell).map(({ rule, command }) => [rule, command]))("%s: %s", (rule, command) => {
    if (rule === "pass") expect(rulesFor(shell, command)).toEqual([]);
    else expect(rulesFor(shell, command)).toContain(rule);
  });
});

test.each([
  ["powershell", "Set-Acl a b", "no-chmod"],
  ["powershell", "Copy-Item -Destination b -Path a.iso", "no-copies"],
  ["cmd", "copy /y a.iso b", "no-copies"],
  ["powershell", "ni locked\\a.txt -Value x", "old-files"],
  ["powershell", "@'\nimport moment from 'moment'\n'@ | Set-Content src\\new.ts", "no-moment"],
  ["cmd", "echo moment() > src\\new.ts", "no-moment"],
])("a user's rule holds in %s: %s", (shell, command, rule) => {
  expect(rulesFor(shell, command)).toEqual([rule]);
});

test.each([
  ["powershell", ".\\wipe.ps1 -Folder C:\\data"],
  ["powershell", ". .\\wipe.ps1 C:\\data"],
  ["powershell", "& .\\wipe.bat C:\\data"],
  ["bash", "pwsh -File wipe.ps1 -Folder C:/data"],
  ["cmd", "call wipe.bat C:\\data"],
  ["powershell", "Set-Content new.ps1 'rm -r C:\\data'; .\\new.ps1"],
])("a new script is read with its arguments, from %s: %s", (shell, command) => {
  expect(rulesFor(shell, command)).toContain("files/recursive-delete");
});
